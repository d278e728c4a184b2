"""The export stage: build, find and weave the mutants, take coverage, and keep what still stands of the last export."""

from dataclasses import replace

from pitbridge.errors import UsageError
from pitbridge.execution.journal import write_journal
from pitbridge.execution.pool import Pool
from pitbridge.export import fingerprint
from pitbridge.export.blind_spots import blind_spots
from pitbridge.export.build import Build
from pitbridge.export.green import green_runs
from pitbridge.export.manifest import EXPORT_FORMAT, DamagedStore, Manifest, folder_of
from pitbridge.export.mutants import read_characteristics, with_coverage
from pitbridge.export.scoping import within
from pitbridge.export.start import StartedExport, set_aside
from pitbridge.export.stored import Export, load_export, save_export
from pitbridge.export.weaving import Woven, start_weaving
from pitbridge.model.coverage import Coverage
from pitbridge.reuse.carry import Carry
from pitbridge.settings import ExecutorKind, Settings
from pitbridge.workspace import Workspace

_NO_TESTS = UsageError(
    "no tests were found", "Check that `mvn test` runs some, and that --exclude-tests does not leave them all out."
)


def finish_export(started: StartedExport) -> tuple[Export, Pool]:
    """The pool holds the workers that took coverage, still warm."""
    workspace = started.workspace
    previous = _load_previous(started)
    if previous is not None and started.is_up_to_date:
        export, pool = previous, Pool(workspace, previous.woven)
    else:
        build = within(started.await_build(), workspace.settings.scope)
        workspace.phases.update({"build": workspace.seconds})
        export, pool = _export(workspace, build, previous)
    for note in export.woven.build.notes:
        workspace.note(note)
    if workspace.settings.executor == ExecutorKind.BUILD:
        return export, pool
    for note in blind_spots(export):
        workspace.note(note)
    if export.manifest.obstacle:
        workspace.note(f"PIT's own, slower JVMs run the mutants, because on warm workers {export.manifest.obstacle}")
    return export, pool


def _load_previous(started: StartedExport) -> Export | None:
    try:
        return load_export(started.previous, started.workspace.settings.out) if started.previous else None
    except DamagedStore as damage:
        set_aside(started.workspace, damage, started.previous)
        return None


def _export(workspace: Workspace, build: Build, previous: Export | None) -> tuple[Export, Pool]:
    settings = workspace.settings
    if not build.suites:
        raise _NO_TESTS
    taken = [int(path.name.rpartition("-")[2]) for path in workspace.store.glob("export-[0-9]*")]
    generation = max(taken, default=0) + 1
    woven = Woven(build, folder_of(settings.out, generation))
    with workspace.phase("export"):
        workspace.progress.begin("Finding the mutants")
        weaving = start_weaving(workspace, woven)
        scope = fingerprint.of_scope(settings.scope)
        inputs = fingerprint.inputs(build, settings.project, scope)
        surroundings = fingerprint.surroundings(build, settings.project)
        weaving.wait()
        if not woven.mutant_count:
            raise UsageError("there are no mutants to run", "Check --class, --exclude and the build's PIT settings.")
        mutants = read_characteristics(woven, settings.project)
    with workspace.phase("coverage"):
        pool = Pool(workspace, woven)
        carry = Carry(previous, woven, mutants, surroundings, settings.project)
        runs, obstacle = green_runs(workspace, pool, woven, mutants, carry.coverage)
        coverage = Coverage(runs, len(mutants))
        if not coverage.tests and not coverage.dropped:
            raise _NO_TESTS
        files = fingerprint.digests_of_files(_fixtures(coverage, build, settings), settings.project)
        manifest = Manifest(EXPORT_FORMAT, generation, build, scope, inputs, surroundings, obstacle, "", files)
        export = Export(manifest, woven, with_coverage(mutants, coverage), coverage)
        kept, account = carry.verdicts(export)
        write_journal(woven.folder, kept.entries.values(), kept.tests)
        export = replace(export, manifest=save_export(export, settings.out, settings.project))
    if account:
        workspace.note(account)
    return export, pool


def _fixtures(coverage: Coverage, build: Build, settings: Settings) -> set[str]:
    """The files that the tests look at, less those that they or the build make."""
    claims, made = {claim for run in coverage.runs for claim in run.claims}, [settings.out, *build.output_folders]
    names = {name for run in coverage.runs for name, claim in run.files_read.items() if claim not in claims}
    return {name for name in names if not any(map((settings.project / name).is_relative_to, made))}
