"""A seeded Maven project of units. A unit is a package with one subject and its tests, and touches no other."""

import random
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from subjects import Subject
from suites import Check, Framework, TestClass

_JUNIT4, _JUPITER = "junit:junit:4.13.2", "org.junit.jupiter:junit-jupiter:5.13.1"
_DEPENDENCIES = {
    Framework.JUNIT4: [_JUNIT4],
    Framework.JUPITER: [_JUPITER],
    Framework.VINTAGE: [_JUNIT4, _JUPITER, "org.junit.vintage:junit-vintage-engine:5.13.1"],
    Framework.TESTNG: ["org.testng:testng:7.11.0"],
}
_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>sample</groupId><artifactId>generated</artifactId><version>1.0</version>
<properties><maven.compiler.release>17</maven.compiler.release>
<project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>
<dependencies>{dependencies}</dependencies>
<build><plugins>
<plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.0</version></plugin>
<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.3</version>
<configuration><runOrder>alphabetical</runOrder></configuration></plugin>
</plugins></build></project>
"""
_DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"


@dataclass
class Unit:
    package: str
    subject: Subject
    classes: list[TestClass]


class Program:
    def __init__(self, seed: int, units: int) -> None:
        """The seed also chooses the framework, each in turn."""
        self.draw = random.Random(seed)
        self.framework = list(Framework)[seed % len(Framework)]
        self.checks: list[Check] = []
        self.units = [Unit(f"u{number}", Subject.drawn(f"u{number}", self.draw), []) for number in range(units)]
        for unit in self.units:
            for _ in range(self.draw.randint(1, 3)):
                self.add_class(unit)

    def add_class(self, unit: Unit) -> None:
        free = sorted({f"{letter}Test" for letter in "ABCDEFGHIJKLMNOP"} - {each.name for each in unit.classes})
        is_mixed = self.framework == Framework.VINTAGE
        framework = self.draw.choice([Framework.JUNIT4, Framework.JUPITER]) if is_mixed else self.framework
        unit.classes.append(TestClass(self.draw.choice(free), framework, unit.subject, self.checks))
        unit.classes[-1].fill(self.draw)

    def write(self, folder: Path) -> None:
        """With assertions that hold. Their values come from a build in a folder beside this one."""
        recording = folder.with_name(f"{folder.name}-recording")
        printing = 'System.out.println("\\nCHECK {} " + ({}));'
        self._write(
            recording, {number: printing.format(number, each.expression) for number, each in enumerate(self.checks)}
        )
        for left in recording.glob("target/*.left"):
            left.unlink()
        command = [shutil.which("mvn") or "mvn", "-B", "test"]
        build = subprocess.run(command, cwd=recording, capture_output=True, text=True, check=False)
        if build.returncode:
            raise SystemExit(f"{build.stdout[-3000:]}\nThe generated tests fail in {recording}")
        values = defaultdict(set)
        for _, number, value in (line.split() for line in build.stdout.splitlines() if line.startswith("CHECK ")):
            values[int(number)].add(int(value))
        for place, check in enumerate(self.checks):
            check.learn(frozenset(values[place]))
        self._write(folder, {number: check.statement() for number, check in enumerate(self.checks)})

    def _write(self, folder: Path, statements: Mapping[int, str]) -> None:
        dependencies = "".join(_DEPENDENCY.format(*each.split(":")) for each in _DEPENDENCIES[self.framework])
        files = {"pom.xml": _POM.format(dependencies=dependencies)}
        for unit in self.units:
            sources = {f"main/java/{unit.package}/Subject": unit.subject.source()}
            sources |= {f"test/java/{unit.package}/{each.name}": each.source(statements) for each in unit.classes}
            files |= {f"src/{name}.java": f"package {unit.package};\n\n{text}" for name, text in sources.items()}
        for stale in (
            path for path in folder.glob("src/**/*.java") if path.relative_to(folder).as_posix() not in files
        ):
            stale.unlink()
        for name, text in files.items():
            path = folder / name
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
