"""Each patch is compiled, and must behave as PIT's own mutated class does."""

import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from support.command import HANG_LIMIT_SECONDS, pitbridge
from support.samples import copy_sample

from pitbridge.executors.build import write_classes
from pitbridge.explain.spans.locator import Locator
from pitbridge.model.mutants import mutant_rows
from pitbridge.model.settings import DEFAULT_OUT, Settings
from pitbridge.runtime.workspace import open_workspace
from pitbridge.store.export import require_export
from pitbridge.text.operators import operator_name

TRICKY = Path(__file__).with_name("tricky")
SOURCE = "src/main/java/sample/Tricky.java"


def exported_tricky(folder, mutators):
    project = copy_sample("no-trouble", folder / "project")
    for name in ("Tricky.java", "Log.java"):
        shutil.copy(TRICKY / name, project / "src/main/java/sample")
    pitbridge(project, "export", "--class", "sample.Tricky", "--mutators", mutators).succeeded()
    return project


def located(project):
    export = require_export(project / DEFAULT_OUT, project)
    locator = Locator(export, project)
    return export, [(mutant, locator.locate(mutant)) for mutant in mutant_rows(export.mutants)]


@pytest.fixture
def tricky(once):
    return once("tricky", lambda folder: exported_tricky(folder, "DEFAULTS,NEGATE_CONDITIONALS"))


def patched(lines, span):
    before = [*lines[: span.start.line - 1], lines[span.start.line - 1][: span.start.offset]]
    after = [lines[span.end.line - 1][span.end.offset :], *lines[span.end.line :]]
    return "\n".join(before) + span.replacement + "\n".join(after)


def unlike_their_mutants(project, folder):
    export, mutants = located(project)
    lines = (project / SOURCE).read_text(encoding="utf-8").split("\n")
    files, names = {}, {}
    for mutant, location in mutants:
        if (span := location.span) and span.replacement is not None and not span.caveat:
            own = folder / "cases" / mutant["key"]
            file = own / "mutant" / (mutant["class"].replace(".", "/") + ".class")
            for each in (own / "patched", file.parent):
                each.mkdir(parents=True)
            (own / "patched/Tricky.java").write_text(patched(lines, span), encoding="utf-8")
            files[mutant["number"]] = file
            names[mutant["key"]] = f"{mutant['line']} {operator_name(mutant['mutator'])}: {span.replacement}"
    with open_workspace(replace(Settings(project, project), out=folder / "out")) as workspace:
        write_classes(workspace, export, set(files), folder)
    for number, file in files.items():
        next(folder.glob(f"{number}-*.class")).rename(file)
    command = ["java", TRICKY / "ComparePatches.java", project / "target/classes", folder / "cases"]
    outcomes = dict(
        map(str.split, subprocess.check_output(command, text=True, timeout=HANG_LIMIT_SECONDS).splitlines())
    )
    assert outcomes.keys() == names.keys()
    assert len(outcomes) > 100
    return [f"{outcome}: {names[key]}" for key, outcome in outcomes.items() if outcome != "alike"]


def test_only_the_compilers_own_code_and_what_may_be_dead_code_lack_a_replacement(tricky):
    _, mutants = located(tricky)

    lacking = [mutant for mutant, at in mutants if not at.span or at.span.replacement is None]

    assert {mutant["method"] for mutant in lacking} == {"switches", "deadCode"}
    assert len(lacking) <= 3


def test_each_patch_compiles_and_behaves_as_its_mutant(tricky, tmp_path):
    assert unlike_their_mutants(tricky, tmp_path) == []


@pytest.mark.slow
def test_so_does_each_patch_of_pits_other_operators(tmp_path):
    assert unlike_their_mutants(exported_tricky(tmp_path, "ALL"), tmp_path) == []


def test_after_an_edit_of_the_source_only_the_occurrence_is_told(tricky, tmp_path):
    project = shutil.copytree(tricky, tmp_path / "edited")
    (project / SOURCE).write_text("\n" + (project / SOURCE).read_text(encoding="utf-8"), encoding="utf-8")
    _, mutants = located(project)

    negations = [(each, at) for each, at in mutants if each["line"] == 16 and "negated" in each["description"]]

    assert [at.span for _, at in mutants if at.span] == []
    assert [(at.occurrence, at.occurrences) for _, at in negations] == [(1, 4), (2, 4), (3, 4), (4, 4)]
    key = negations[1][0]["key"]
    assert "number 2 of 4 that this line compiles to" in pitbridge(project, "show", key).succeeded().stdout
    pitbridge(project, "show", key, "--patch").assert_refused(2, "is not certain")
