"""The export stage: build, find and weave the mutants, take coverage, and keep what still stands of the last export."""

from collections.abc import Iterable
from dataclasses import replace

from pitbridge.export.accept_comments import accept_comments
from pitbridge.export.authorship import with_left_out
from pitbridge.export.blind_spots import blind_spots
from pitbridge.export.characteristics import read_characteristics, with_coverage
from pitbridge.export.passing_tests import passing_runs
from pitbridge.export.start import StartedExport, set_aside
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.build import Build
from pitbridge.model.coverage import Coverage
from pitbridge.model.settings import ExecutorKind, Settings, Targets
from pitbridge.reuse.hints import hints_from
from pitbridge.reuse.verdicts import Reuse
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store import fingerprint
from pitbridge.store.accept_comments import write_accept_comments
from pitbridge.store.export import Export, load_export, remove_other_exports, save_export
from pitbridge.store.hints import write_hints
from pitbridge.store.input_files import class_digests, inputs_as_built, read_input_files, write_input_files
from pitbridge.store.journal import write_journal
from pitbridge.store.last_targets import write_last_targets
from pitbridge.store.listings import write_source_digests
from pitbridge.store.manifest import EXPORT_FORMAT, DamagedStore, Manifest, folder_of
from pitbridge.store.unfinished_coverage import UnfinishedCoverage
from pitbridge.store.woven import Woven

_NO_TESTS = UsageError(
    "no tests were found",
    "Check that Surefire or a test task of Gradle runs some, since pitbridge follows no other plugin, and that"
    " --exclude-tests does not leave them all out.",
)


def finish_export(started: StartedExport, last: Export | None = None) -> tuple[Export, TestJvms]:
    """The workers that took coverage are still warm. `last` is an export that need not be read again."""
    workspace = started.workspace
    previous = _load_previous(started, last)
    if previous is not None and started.is_up_to_date:
        export, jvms = previous, TestJvms(workspace, previous.woven, started.standby)
    else:
        build = started.build
        workspace.phases.update({"build": workspace.seconds})
        export, jvms = _export(started, build, previous)
        if not started.keeps_standby:
            remove_other_exports(export.woven.folder)
    write_last_targets(workspace.store, workspace.settings.targets)
    _note_all(workspace, export.woven.build.notes)
    if workspace.settings.executor == ExecutorKind.BUILD:
        return export, jvms
    _note_all(workspace, blind_spots(export))
    if export.manifest.fallback_reason:
        workspace.note(
            f"PIT's own, slower JVMs run the mutants, because on warm workers {export.manifest.fallback_reason}"
        )
    return export, jvms


def _note_all(workspace: Workspace, notes: Iterable[str]) -> None:
    for note in notes:
        workspace.note(note)


def _load_previous(started: StartedExport, last: Export | None) -> Export | None:
    if last and started.previous and last.manifest.checksum == started.previous.checksum:
        return last
    try:
        return load_export(started.previous, started.workspace.settings.out) if started.previous else None
    except DamagedStore as damage:
        set_aside(started.workspace, damage, started.previous)
        return None


def _export(started: StartedExport, build: Build, previous: Export | None) -> tuple[Export, TestJvms]:
    workspace, settings = started.workspace, started.workspace.settings
    # One of them may explain an error below.
    _note_all(workspace, build.notes)
    if not build.suites:
        raise _NO_TESTS
    taken = [int(path.name.rpartition("-")[2]) for path in workspace.store.glob("export-[0-9]*")]
    generation = max(taken, default=0) + 1
    woven = Woven(build, folder_of(settings.out, generation))
    with workspace.phase("export"):
        workspace.progress.begin("Finding the mutants")
        driver = started.standby.driver(build)
        driver.begin("export", export_job(woven, _with_same_main(started, previous), settings.targets))
        targets = fingerprint.of_targets(settings.targets)
        inputs = inputs_as_built(build, settings.project, targets, started.time, started.inputs_before)
        inputs.classes = started.classes or inputs.classes
        global_inputs = fingerprint.global_inputs(build, settings.project)
        driver.wait()
        write_input_files(woven.folder, inputs)
        global_inputs["a class that cannot be woven"] = fingerprint.of_unprobed(woven)
        # With --pit-mutants, the same key means a mutant that is on in no copy.
        global_inputs["whether inline functions have copies"] = str(bool(woven.copies))
        if not woven.mutant_count:
            raise UsageError("there are no mutants to run", "Check --class, --exclude and the build's PIT settings.")
        mutants = read_characteristics(woven, settings.project)
        if not settings.targets.pit_mutants:
            mutants = with_left_out(mutants, woven, settings.project)
        if (mutants["left_out"] != "").all():
            cause = "every mutant is in code that a compiler or a generator made"
            raise UsageError(cause, "Check --class and --exclude, or pass --pit-mutants to run them.")
        write_accept_comments(woven, accept_comments(mutants, build, settings.project))
        write_source_digests(woven, settings.project, mutants["source_path"].tolist())
    with workspace.phase("coverage"):
        jvms = TestJvms(workspace, woven, started.standby)
        reuse = Reuse(previous, woven, mutants, global_inputs, settings.project)
        unfinished = UnfinishedCoverage(workspace.store, settings.project, woven, global_inputs)
        runs, fallback_reason = passing_runs(jvms, woven, mutants, reuse.coverage, unfinished)
        coverage = Coverage(runs, len(mutants))
        if not coverage.tests and not coverage.dropped:
            raise _NO_TESTS
        files = fingerprint.digests_of_files(_fixtures(coverage, build, settings), settings.project)
        manifest = Manifest(
            EXPORT_FORMAT,
            generation,
            build,
            targets,
            inputs.digest,
            global_inputs,
            fallback_reason,
            "",
            files,
            reuse.reflected(coverage),
        )
        export = Export(manifest, woven, with_coverage(mutants, coverage), coverage)
        kept, account = reuse.verdicts(export)
        write_journal(woven.folder, kept.entries.values(), kept.tests)
        write_hints(woven.folder, hints_from(previous, export, kept.entries))
        export = replace(export, manifest=save_export(export, settings.out, settings.project))
    # At each save of `watch`, only a loss of all verdicts is news.
    if account and not (started.keeps_standby and kept.entries):
        workspace.note(account)
    return export, jvms


def _fixtures(coverage: Coverage, build: Build, settings: Settings) -> set[str]:
    """The files that the tests look at, less those that they or the build make."""
    resources, made = (
        {resource for run in coverage.runs for resource in run.resources},
        [settings.out, *build.output_folders],
    )
    names = {name for run in coverage.runs for name, resource in run.files_read.items() if resource not in resources}
    return {name for name in names if not any(map((settings.project / name).is_relative_to, made))}


def _with_same_main(started: StartedExport, previous: Export | None) -> Woven | None:
    """The last export, if only tests have been compiled since. A plugin of PIT could look at those too."""
    if previous is None or started.why_build_tool is not None or previous.woven.build.pit_plugins:
        return None
    project, before = started.workspace.settings.project, read_input_files(previous.woven.folder)
    main = [folder for module in previous.woven.build.modules for folder in module.classes]
    is_same = before and class_digests(main, project) == before.classes_in(main, project)
    return previous.woven if is_same else None


def export_job(woven: Woven, same: Woven | None, targets: Targets) -> object:
    """As MutantExport.java reads it."""
    parts = [
        {
            "options": module.pit,
            "classes": module.classes,
            "testClasses": module.test_classes,
            "folder": str(woven.parts[number]),
            "same": same and str(same.parts[number]),
        }
        for number, module in enumerate(woven.build.modules)
    ]
    return {"parts": parts, "linksCopies": not targets.pit_mutants}
