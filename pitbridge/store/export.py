"""An export on disk."""

import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pitbridge.model.build import Build
from pitbridge.model.coverage import ClassRun, Coverage
from pitbridge.model.listing import Method
from pitbridge.model.mutants import TEXT_COLUMNS, Mutant, MutantTable
from pitbridge.runtime.errors import UsageError
from pitbridge.store.accept_comments import read_accept_comments
from pitbridge.store.accepted import read_accepted
from pitbridge.store.fingerprint import checksum
from pitbridge.store.input_files import is_current
from pitbridge.store.journal import JOURNAL_FILE
from pitbridge.store.listings import Listings
from pitbridge.store.manifest import RUN_AGAIN, DamagedStore, Manifest, folder_of, read_manifest, write_manifest
from pitbridge.store.shard_file import SHARD_FILE
from pitbridge.store.stored_runs import fit_to_store
from pitbridge.store.tables import read_table, write_table
from pitbridge.store.woven import Woven

MUTANTS_FILE = "mutants.csv"
COVERAGE_FILE = "coverage.msgpack"


@dataclass(frozen=True)
class Export:
    manifest: Manifest
    woven: Woven
    mutants: MutantTable
    coverage: Coverage

    @cached_property
    def module_numbers(self) -> list[int]:
        """For each mutant."""
        numbers = {module.name: number for number, module in enumerate(self.woven.build.modules)}
        return [numbers[name] for name in self.mutants["module"].tolist()]

    @cached_property
    def scored(self) -> MutantTable:
        """The mutants of the score: all but those in code that no person wrote."""
        return self.mutants[self.mutants["left_out"] == ""].reset_index(drop=True)

    @cached_property
    def left_out_keys(self) -> list[str]:
        return list(self.mutants.loc[self.mutants["left_out"] != "", "key"])

    @cached_property
    def listings(self) -> Listings:
        return Listings(self.woven)

    def method_of(self, mutant: Mutant) -> Method | None:
        module = self.module_numbers[mutant["number"]]
        return self.listings.method(module, mutant["class"], mutant["method"], mutant["descriptor"])

    def accepted_entries(self, project: Path) -> dict[str, str]:
        """The reason for each key or pattern, from the project's file of them and from comments in its sources."""
        comments = (each for each in read_accept_comments(self.woven) if each.reason)
        return {key: each.reason for each in comments for key in each.keys} | read_accepted(project)

    def with_build(self, build: Build) -> "Export":
        return Export(replace(self.manifest, build=build), Woven(build, self.woven.folder), self.mutants, self.coverage)

    def encoding_of(self, mutant: int) -> str:
        """Of its source file."""
        return self.woven.build.modules[self.module_numbers[mutant]].encoding or "utf-8"


def save_export(export: Export, out: Path, project: Path) -> Manifest:
    """The manifest is written last, so an interrupted export leaves the one before whole."""
    folder = export.woven.folder
    write_table(export.mutants, folder / MUTANTS_FILE)
    (folder / COVERAGE_FILE).write_bytes(msgspec.msgpack.encode(fit_to_store(export.coverage.runs)))
    manifest = replace(export.manifest, checksum=checksum(folder, JOURNAL_FILE))
    write_manifest(manifest, out, project)
    # It was of the export before.
    (out / SHARD_FILE).unlink(missing_ok=True)
    shutil.copy(folder / MUTANTS_FILE, out / MUTANTS_FILE)
    return manifest


def remove_other_exports(folder: Path) -> None:
    for other in folder.parent.glob("export-*"):
        if other != folder:
            shutil.rmtree(other, ignore_errors=True)


def load_export(manifest: Manifest, out: Path) -> Export:
    folder = folder_of(out, manifest.generation)
    if checksum(folder, JOURNAL_FILE) != manifest.checksum:
        raise DamagedStore(folder, "files are missing or have been changed")
    return Export(manifest, Woven(manifest.build, folder), *read_mutants_and_coverage(folder))


def read_mutants_and_coverage(folder: Path) -> tuple[MutantTable, Coverage]:
    mutants = read_table(folder / MUTANTS_FILE, TEXT_COLUMNS)
    # Exports of earlier formats left nothing out.
    mutants = mutants if "left_out" in mutants else mutants.assign(left_out="")
    runs = msgspec.msgpack.decode((folder / COVERAGE_FILE).read_bytes(), type=list[ClassRun])
    return mutants, Coverage(runs, len(mutants))


def require_export(out: Path, project: Path, first_step: str = "export") -> Export:
    manifest = read_manifest(out, project)
    if manifest is None:
        raise UsageError(
            f"{out} holds no run that got past the tests", f"Run `pitbridge {first_step}` first, with the same --out."
        )
    return load_export(manifest, out)


def require_unchanged(export: Export, project: Path) -> None:
    """Woven classes of the old code beside tests of the new would give verdicts that hold for neither."""
    if not is_current(export.manifest, project, export.manifest.targets):
        raise UsageError("the project or pitbridge has changed since the last run", RUN_AGAIN)
