"""Compiles edited Java files without the build tool, where that gives the classes that the build would."""

import os
import re
import shutil
from pathlib import Path

from pitbridge.export.source_sets import SourceSet, by_stem, stem_of
from pitbridge.jvms.compiler import compile_into
from pitbridge.jvms.standby import Standby
from pitbridge.model.build import Build, NeedsBuildTool
from pitbridge.runtime.errors import BuildError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store import fingerprint
from pitbridge.store.files import digest_of_content, files_in
from pitbridge.store.input_files import InputFiles, read_input_files, start_of
from pitbridge.store.manifest import Manifest, folder_of

# A class that looks older than its source is compiled again by the next real build, which so never rests on ours.
BACKDATED_SECONDS = 3


class ShortBuild:
    """Making one, and running it, raise `NeedsBuildTool`."""

    def __init__(self, workspace: Workspace, previous: Manifest, now: InputFiles) -> None:
        self._workspace, self.build = workspace, previous.build
        # The digests that the class files should have, whatever else writes into their folders meanwhile.
        self.classes = dict(now.classes)
        project = workspace.settings.project
        before = read_input_files(folder_of(workspace.settings.out, previous.generation))
        if not self.build.compilations:
            raise NeedsBuildTool(self.build.why_no_compilations)
        if before is None or before.rest != now.rest:
            raise NeedsBuildTool("more than Java sources has changed")
        if before.sources.keys() != now.sources.keys():
            raise NeedsBuildTool("a source file is new or gone")
        self._sets = [SourceSet(each, project, before, now) for each in self.build.compilations]
        self._require_only_javac(before, now)
        if not fingerprint.global_inputs(self.build, project).items() <= previous.global_inputs.items():
            raise NeedsBuildTool("the build's copies of the resources have changed")
        for sources in self._sets:
            sources.require_plain(sources.edited | sources.overwritten)

    def _require_only_javac(self, before: InputFiles, now: InputFiles) -> None:
        if not {each.output for each in self.build.compilations} <= set(self.build.class_folders):
            raise NeedsBuildTool("the build compiles sources that are neither the main code nor the tests")
        roots = [Path(root) for each in self.build.compilations for root in each.source_roots]
        if any(files_in(root for root in roots if any(map(root.is_relative_to, self.build.output_folders)))):
            raise NeedsBuildTool("the build generates sources")
        compiled = {name for sources in self._sets for name in (*sources.sources.values(), *sources.class_files)}
        old, new = before.sources | before.classes, now.sources | now.classes
        if other := next(
            (name for name in old.keys() | new.keys() if old.get(name) != new.get(name) and name not in compiled), ""
        ):
            raise NeedsBuildTool(f"{other} has changed, which javac does not handle")
        if any(not name.endswith(".java") for sources in self._sets for name in sources.sources.values()):
            raise NeedsBuildTool("the project has code in another language")

    def run(self, standby: Standby) -> Build:
        # The simple names of the classes whose users may compile to something else now.
        reshaped: set[str] = set()
        for sources in self._sets:
            reshaped |= {stem.rpartition("/")[2] for stem in sources.overwritten}
            stems, done = sources.edited | sources.overwritten, set[str]()
            while (stems := stems | sources.users_of(reshaped)) != done:
                sources.require_plain(stems)
                classes, names = self._compile(standby, sources, done := stems)
                reshaped |= names
            if reshaped and any("META-INF/versions/" in name for name in self.classes):
                raise NeedsBuildTool("a class for a later Java may use one whose outline has changed")
            if done:
                self._install(classes, sources, done)
        return self.build

    def _compile(self, standby: Standby, sources: SourceSet, stems: set[str]) -> tuple[Path, set[str]]:
        if "-encoding" not in sources.compilation.options and not all(
            sources.path_of(each).read_bytes().isascii() for each in stems
        ):
            raise NeedsBuildTool("a source is not ASCII, and the build names no encoding")
        witness = sources.witness(stems)
        folder = self._workspace.new_scratch_file("compiled")
        files = map(sources.path_of, stems | ({witness} if witness else set()))
        try:
            compiled = compile_into(folder, standby.driver(self.build), sources.compilation, files)
        except BuildError as error:
            raise NeedsBuildTool(f"javac could not be called: {' '.join(error.details[:1])}") from error
        if compiled.processors:
            raise NeedsBuildTool(f"the code is processed by {compiled.processors[0]}")
        if compiled.has_processors and (listed := _listed_in_a_resource(sources, stems)):
            raise NeedsBuildTool(f"an annotation processor may have written {listed}")
        if compiled.errors and sources.compilation.is_modular:
            raise NeedsBuildTool("javac finds an error outside the module, which may be none inside it")
        if compiled.errors:
            self._raise_for(compiled.errors, [sources.path_of(stem) for stem in stems])
        classes = folder / "classes"
        made = by_stem(name for name, _ in files_in([classes]))
        _require_same_classes(made, sources, stems | ({witness} if witness else set()))
        reshaped = set(map(stem_of, compiled.reshaped))
        differs = witness and not all(_is_as_built(name, classes, sources) for name in made[witness])
        # A witness that uses a reshaped class may differ for that reason. It is then compiled as one of the users.
        if differs and witness not in sources.users_of(set(reshaped)):
            raise NeedsBuildTool(f"javac alone gives another {witness}.class than the build")
        return classes, reshaped

    def _install(self, classes: Path, sources: SourceSet, stems: set[str]) -> None:
        output, made = Path(sources.compilation.output), by_stem(name for name, _ in files_in([classes]))
        start = start_of(output, self._workspace.settings.project)
        for stem in stems:
            when = sources.path_of(stem).stat().st_mtime - BACKDATED_SECONDS
            for name in sources.classes[stem] - made[stem]:
                (output / name).unlink(missing_ok=True)
                del self.classes[start + name]
            for name in made[stem]:
                # In place, since Surefire runs classes in the order of their folder.
                shutil.copyfile(classes / name, output / name)
                os.utime(output / name, (when, when))
                self.classes[start + name] = digest_of_content(classes / name)

    def _raise_for(self, errors: list[str], files: list[Path]) -> None:
        """An error anywhere else may come from the way in which javac was called."""
        if not errors[0].startswith(tuple(f"{file}:" for file in files)):
            raise NeedsBuildTool(f"javac says: {errors[0].splitlines()[0]}")
        details = [error.removeprefix(f"{self._workspace.settings.project}{os.sep}") for error in errors]
        raise BuildError("the project does not compile", "Correct that, and try again.", details)


def _require_same_classes(made: dict[str, set[str]], sources: SourceSet, stems: set[str]) -> None:
    if made.keys() != stems or any(f"{stem}.class" not in made[stem] for stem in stems):
        raise NeedsBuildTool("a source has gained or lost a class at its top level")
    for stem in stems if sources.compilation.is_of_tests else ():
        if any(not re.search(r"\$\d", name) for name in made[stem] ^ sources.exported[stem]):
            raise NeedsBuildTool(f"{stem} has gained or lost a class, and the build chooses which are tests")


def _listed_in_a_resource(sources: SourceSet, stems: set[str]) -> str:
    """An edit that removes an annotation gives a processor no work, and outdates what it wrote before."""
    names = [stem.replace("/", ".").encode() for stem in stems]
    files = ((name, path) for name, path in files_in([Path(sources.compilation.output, "META-INF")]))
    return next((name for name, path in files if any(map(path.read_bytes().__contains__, names))), "")


def _is_as_built(name: str, classes: Path, sources: SourceSet) -> bool:
    built = Path(sources.compilation.output, name)
    return built.is_file() and built.read_bytes() == (classes / name).read_bytes()
