"""Says for each Maven checkout whether a save of a test, and one of the main code, need the build tool."""

import argparse
import json
import re
import tempfile
from pathlib import Path

from projects import MAVEN_ARGUMENTS

from pitbridge.export.finish import finish_export
from pitbridge.export.start import start_export
from pitbridge.model.settings import Settings, Targets
from pitbridge.runtime.progress import Progress
from pitbridge.runtime.workspace import open_workspace
from pitbridge.store.manifest import Manifest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", type=Path, nargs="+", help="two files of each are edited, and put back")
    for project in (each.resolve() for each in parser.parse_args().projects):
        test, code = (middling(project / "src" / part) for part in ("test", "main"))
        # Which tests run makes no difference to the build, so all but one are left out.
        others = f"~(?!.*\\.{re.escape(test.stem)}$).*"
        targets = Targets(excluded_tests=(others,), skip_failing_tests=True, build_arguments=tuple(MAVEN_ARGUMENTS))
        with tempfile.TemporaryDirectory() as out:
            session = Session(Settings(project, Path(out).resolve(), targets=targets))
            session.export()
            reasons = {"test": session.after_a_save(test), "main": session.after_a_save(code)}
        print(json.dumps({"project": project.name, **reasons}), flush=True)


def middling(folder: Path) -> Path:
    files = [each for each in folder.rglob("*.java") if re.search(rb"(?m)^(public )?(final )?class", each.read_bytes())]
    tests = [each for each in files if b"@Test" in each.read_bytes() and "Test" in each.stem]
    by_size = sorted(tests or files, key=lambda each: (each.stat().st_size, each.name))
    return by_size[len(by_size) // 2]


class Session:
    """It keeps the last export in memory, as `watch` does."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._last: Manifest | None = None

    def after_a_save(self, file: Path) -> str | None:
        before = file.read_bytes()
        try:
            file.write_bytes(b"\n" + before)
            return self.export()
        finally:
            file.write_bytes(before)

    def export(self) -> str | None:
        """Returns why the build tool had to run, if it did."""
        with open_workspace(self._settings, Progress(lambda _: None)) as workspace:
            started = start_export(workspace, last=self._last)
            self._last = finish_export(started)[0].manifest
        return started.why_build_tool


if __name__ == "__main__":
    main()
