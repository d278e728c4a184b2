"""The export stage: build, find and weave the mutants, take coverage, and keep what still stands of the last export."""

from dataclasses import replace

from pitbridge.errors import UsageError
from pitbridge.execution.journal import write_journal
from pitbridge.execution.pool import Pool
from pitbridge.export import fingerprint
from pitbridge.export.build import Build
from pitbridge.export.coverage import Coverage
from pitbridge.export.green import green_runs
from pitbridge.export.manifest import EXPORT_FORMAT, DamagedStore, Manifest, folder_of
from pitbridge.export.mutants import read_characteristics, with_coverage
from pitbridge.export.scoping import within
from pitbridge.export.start import StartedExport, set_aside
from pitbridge.export.stored import Export, load_export, save_export
from pitbridge.export.weaving import Woven, start_weaving
from pitbridge.reuse.carry import Carry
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
        carry = Carry(previous, woven, mutants, surroundings)
        runs, obstacle = green_runs(workspace, pool, woven, mutants, carry.classes_to_run)
        coverage = Coverage(runs if obstacle else carry.with_carried(runs), len(mutants))
        if not coverage.tests and not coverage.dropped:
            raise _NO_TESTS
        manifest = Manifest(EXPORT_FORMAT, generation, build, scope, inputs, surroundings, obstacle, checksum="")
        export = Export(manifest, woven, with_coverage(mutants, coverage), coverage)
        entries, account = carry.verdicts(export)
        write_journal(woven.folder, entries)
        export = replace(export, manifest=save_export(export, settings.out, settings.project))
    if account:
        workspace.note(account)
    return export, pool
