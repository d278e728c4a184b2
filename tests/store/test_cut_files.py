"""A stored file that was cut anywhere is refused, or still says all that it said."""

import shutil

import pytest
from support.samples import REPOSITORY, replace_in

from pitbridge.commands.merge import merge_shards
from pitbridge.runtime.errors import UsageError
from pitbridge.scoring.results import results_table
from pitbridge.store.export import require_export
from pitbridge.store.journal import read_journal
from pitbridge.store.plan_file import read_plan, write_plan
from pitbridge.store.results_file import read_results, write_results


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(REPOSITORY / "tests/released/c9b7c58", tmp_path / "old")


@pytest.fixture(params=["as released", "as written now"])
def out(request, old):
    folder = old / "whole"
    if request.param == "as written now":
        export = require_export(folder, old)
        stored, entries = read_plan(export, folder), read_journal(export.woven.folder).entries
        verdicts = {number: entries[key].verdict for number, key in enumerate(export.mutants["key"]) if key in entries}
        write_plan(stored, folder)
        write_results(results_table(stored, verdicts), folder)
        (folder / "summary.json").unlink()
    return folder


def assert_every_cut_is_noticed(path, read):
    whole, expected = path.read_bytes(), read()
    line_ends = [place + step for place, byte in enumerate(whole) if byte == ord("\n") for step in (-1, 0, 1)]
    for length in {*range(0, len(whole), len(whole) // 15 + 1), *line_ends[-40:]}:
        path.write_bytes(whole[:length])
        try:
            assert read() == expected, length
        except UsageError as error:
            assert error.next_step
    path.write_bytes(whole)


def test_cut_plan(out):
    export = require_export(out, out)

    assert_every_cut_is_noticed(out / "plan.csv", lambda: read_plan(export, out).plan.table.to_dict("list"))


def test_cut_results(out):
    assert_every_cut_is_noticed(out / "results.csv", lambda: read_results(out)[["key", "status"]].to_dict("list"))


@pytest.mark.parametrize(
    "name", ["plan.csv", "shard.json", "export.json", "store/export-1/verdicts.jsonl", "store/export-1/mutants.csv"]
)
def test_cut_file_of_a_shard(old, name):
    def merged():
        evidence = merge_shards([old / "shard-1", old / "shard-2"], old)
        return evidence.verdicts, len(evidence.stored.mutants)

    assert_every_cut_is_noticed(old / "shard-1" / name, merged)


@pytest.mark.parametrize("seed", ["one", "", "1.5"])
def test_plan_with_a_bad_seed_is_refused(out, seed):
    first_row = (out / "plan.csv").read_text().splitlines()[1]
    replace_in(out / "plan.csv", first_row, first_row.replace("balanced,1,", f"balanced,{seed},"))

    with pytest.raises(UsageError, match="not a plan"):
        read_plan(require_export(out, out), out)
