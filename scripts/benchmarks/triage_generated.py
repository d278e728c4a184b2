"""Real programs with generated inputs and no assertions. Seeds PIT's mutated classes into them, one at a time.

An execution fails if it prints something else than it does on the original program.
"""

from __future__ import annotations

import json
import math
import os
import pickle
import select
import shutil
import subprocess
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec
from projects import MAVEN, unpack
from triage_seeding import LARGEST_FAILING_SHARE, SEED, Fate, Fault

from pitbridge.executors.build import write_classes
from pitbridge.export.finish import finish_export
from pitbridge.export.start import start_export
from pitbridge.jvms.tracer import with_tracer
from pitbridge.model.build import Build
from pitbridge.model.settings import Settings
from pitbridge.runtime.java import QUICK_COMPILER, jar
from pitbridge.runtime.workspace import open_workspace
from pitbridge.selection.priorities import priorities
from pitbridge.triage.recording.log import Log
from pitbridge.triage.recording.tracer import Recording

DRIVERS = Path(__file__).with_name("triage_programs")
# As many as GeneratedTest.java draws.
EXECUTIONS = 1_000
MOST_FAULTS = 100
HANG_SECONDS = 15


@dataclass(frozen=True)
class Program:
    coordinates: str
    dependencies: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.coordinates.split(":")[1]


REPORTED = (
    Program(
        "org.apache.commons:commons-csv:1.14.1",
        (
            "commons-io:commons-io:2.20.0",
            "commons-codec:commons-codec:1.19.0",
            "com.github.spotbugs:spotbugs-annotations:4.9.3",
        ),
    ),
    Program("commons-cli:commons-cli:1.10.0"),
    Program(
        "commons-validator:commons-validator:1.7",
        ("commons-beanutils:commons-beanutils:1.9.4", "commons-digester:commons-digester:2.1"),
    ),
    Program(
        "org.sql2o:sql2o:1.8.0",
        (
            "com.h2database:h2:2.2.224",
            "joda-time:joda-time:2.10.10",
            "org.slf4j:slf4j-nop:1.7.36",
            "javax.persistence:persistence-api:1.0.2",
        ),
    ),
)
TUNING = (
    Program("com.eclipsesource.minimal-json:minimal-json:0.9.5"),
    Program("net.objecthunter:exp4j:0.4.8"),
    Program("com.github.zafarkhaja:java-semver:0.9.0"),
    Program("com.samskivert:jmustache:1.15"),
    Program("net.sf.jopt-simple:jopt-simple:5.0.4"),
    Program("org.commonmark:commonmark:0.21.0"),
)


@dataclass(frozen=True)
class Replayed:
    fate: Fate
    failing: list[int]
    recordings: list[Recording]


def faults(programs: tuple[Program, ...], work: Path, share: float, fates: Counter[str]) -> Iterator[Fault]:
    for program in programs:
        folder = work / "generated" / program.name
        files = record(program, folder, math.ceil(share * MOST_FAULTS))
        original = load(folder / "original").recordings
        for file in sorted(files):
            replayed = load(file)
            fates[replayed.fate] += 1
            if replayed.fate == Fate.FAULT:
                run, failing = replayed.recordings, replayed.failing
                throws = any(_thrown(run[each]) - _thrown(original[each]) for each in failing)
                yield Fault(program.name, file.name, run, original, failing, throws)


def _thrown(recording: Recording) -> set[str]:
    return {call.result for call in recording.record.calls if call.result.startswith("throws ")}


def load(file: Path) -> Replayed:
    replayed: Replayed = pickle.loads(zlib.decompress(file.read_bytes()))
    return replayed


def record(program: Program, folder: Path, wanted: int) -> list[Path]:
    """Tries mutants in a seeded order until `wanted` are faults. Returns the file of each mutant that was tried."""
    if (done := folder / f"done-{wanted}").exists():
        return [folder / "runs" / key for key in done.read_text().split()]
    (folder / "runs").mkdir(parents=True, exist_ok=True)
    if not (folder / "order.json").exists():
        _write_mutants(_assemble(program, folder / "project"), folder)
    replayer, found, files = None, 0, []
    try:
        for key in json.loads((folder / "order.json").read_text()):
            if not (file := folder / "runs" / key).exists():
                if replayer is None or replayer.has_ended:
                    replayer = _Replayer(folder)
                    _save(replayer.original, folder / "original")
                _save(replayer.run(folder / "mutants" / key), file)
            files.append(file)
            found += load(file).fate == Fate.FAULT
            if found == wanted:
                break
    finally:
        if replayer:
            replayer.end()
    done.write_text("\n".join(file.name for file in files))
    return files


def _save(replayed: Replayed, file: Path) -> None:
    file.write_bytes(zlib.compress(pickle.dumps(replayed), level=1))


def _assemble(program: Program, project: Path) -> Path:
    unpack(f"{program.coordinates}:jar:sources", project / "src" / "main")
    tests = project / "src" / "test" / "java" / "generated"
    shutil.copytree(DRIVERS / program.name, tests, dirs_exist_ok=True)
    for name in ("Draw.java", "GeneratedTest.java"):
        shutil.copy(DRIVERS / "common" / name, tests)
    entry = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
    dependencies = "".join(entry.format(*each.split(":")) for each in program.dependencies)
    pom = (DRIVERS / "common" / "pom.xml").read_text().replace("<!-- the program's dependencies -->", dependencies)
    (project / "pom.xml").write_text(pom)
    subprocess.run([MAVEN, "-B", "-q", "test-compile"], cwd=project, check=True)
    return project


def _write_mutants(project: Path, folder: Path) -> None:
    """Each in a class folder of its own. One that changes no value in any execution can fail none."""
    with open_workspace(Settings(project, folder / "export")) as workspace:
        export, _ = finish_export(start_export(workspace))
        keys, classes = export.mutants["key"], export.mutants["class"]
        order = priorities(keys, [SEED])[0].argsort().tolist()
        infecting = [mutant for mutant in order if export.coverage.of(mutant).infecting]
        write_classes(workspace, export, set(infecting), folder)
    for mutant in infecting:
        target = folder / "mutants" / keys[mutant] / f"{classes[mutant].replace('.', '/')}.class"
        target.parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{mutant}-{classes[mutant]}.class").replace(target)
    (folder / "build.json").write_bytes(msgspec.json.encode(export.woven.build))
    (folder / "order.json").write_text(json.dumps([keys[mutant] for mutant in infecting]))


class _Replayer:
    """A JVM with the tracer. Its other end is Replay.java."""

    def __init__(self, folder: Path) -> None:
        build = msgspec.json.decode((folder / "build.json").read_bytes(), type=Build)
        self._log = Log(folder / "log.jsonl")
        suite = with_tracer(build, build.suites[0], self._log.path)
        jars = [entry for entry in suite.class_path if entry.endswith(".jar")]
        command = [
            *(suite.java, *suite.jvm_arguments, QUICK_COMPILER, "-XX:+UseSerialGC", "-Xmx512m"),
            *("-Duser.timezone=UTC", "-cp", os.pathsep.join([str(jar("worker")), *jars])),
            *(str(DRIVERS / "common" / "Replay.java"), str(int(LARGEST_FAILING_SHARE * EXECUTIONS))),
            *(entry for entry in suite.class_path if entry not in jars),
        ]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, bufsize=0)
        self.run(folder / "no-mutant")
        again = self.run(folder / "no-mutant", keeps_all=True)
        if again.fate != Fate.UNNOTICED:
            self.end()
            raise SystemExit(f"With no mutant, {folder.name} {again.fate}: {again.failing}")
        self.original = again

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def run(self, classes: Path, keeps_all: bool = False) -> Replayed:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        requests.write(f"{classes}\n".encode())
        if not select.select([answers], [], [], HANG_SECONDS)[0] or not (answer := answers.readline()):
            self.end()
            return Replayed(Fate.ENDLESS, [], [])
        failing = json.loads(answer)
        recordings = [Recording(each, self._log.sites, "") for each in self._log.new_records()]
        if len(failing) > LARGEST_FAILING_SHARE * EXECUTIONS:
            return Replayed(Fate.OBVIOUS, failing, [])
        assert len(recordings) == EXECUTIONS
        return Replayed(Fate.FAULT if failing else Fate.UNNOTICED, failing, recordings if failing or keeps_all else [])

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._log.path.unlink(missing_ok=True)
