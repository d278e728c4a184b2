"""Goes through the survivors in batches: compiles their templates, searches, and proves what it finds."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from enum import StrEnum
from functools import cached_property
from itertools import chain, islice

from pitbridge.jvms.standby import Standby
from pitbridge.model.mutants import Mutant, mutant_rows
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export
from pitbridge.store.woven import Woven
from pitbridge.suggest.additions import Addition, Writer
from pitbridge.suggest.assertions import Library, libraries_of
from pitbridge.suggest.calls import Calls, Subject, made_up_calls
from pitbridge.suggest.choosing import Seeds
from pitbridge.suggest.compiling import Compiler
from pitbridge.suggest.inputs import constants_near
from pitbridge.suggest.observing import Case, Observers
from pitbridge.suggest.proof import Prover
from pitbridge.suggest.search import Finding, Search
from pitbridge.suggest.seeds import Seed
from pitbridge.suggest.steadiness import Steadiness
from pitbridge.suggest.templates import Template
from pitbridge.suggest.test_files import TestFile
from pitbridge.suggest.variations import Target

# A batch costs two JVMs and two runs of javac. What is cut short loses the batch that was under way.
FIRST_BATCH, LARGEST_BATCH = 8, 48
# With less of the budget left than this share, the search ends, so that the proofs have time.
SHARE_FOR_PROOFS = 0.4


class Miss(StrEnum):
    """Why a survivor got no suggestion."""

    NO_SEED = "no quick Java test comes near it"
    NO_INPUT = "no input that was tried makes it differ"
    NOT_VISIBLE = "it differs, but in nothing that a test was seen to have access to"
    UNSTEADY = "it differs only in values that vary with the clock, the locale, paths or hash codes"
    NOT_PROVED = "a test was written, but did not pass its proof"
    NOT_TRIED = "the run was cut short"


class Suggester:
    def __init__(self, workspace: Workspace, export: Export, survivors: Sequence[Mutant]) -> None:
        self._workspace, self._export, self._survivors = workspace, export, survivors
        self._standby = Standby(workspace.children, workspace.scratch)
        self._compiler = Compiler(workspace, export.woven, self._standby)
        self._prover = Prover(workspace, export.coverage, self._compiler, self._standby)
        self._steadiness = Steadiness(export, workspace.settings.project)
        self.seeds = Seeds(export, workspace.settings.project, {each["method"] for each in survivors})
        self.proved: list[Addition] = []
        # By number, for the survivors that no proved addition detects.
        self.misses = {each["number"]: Miss.NOT_TRIED for each in survivors}

    def run(self) -> None:
        """What it has proved stays in `proved`, even if it is stopped."""
        untried, size = (each for each in self._survivors if each["number"] in self.misses), FIRST_BATCH
        while self._has_time() and (batch := list(islice(untried, size))):
            found = self._search(batch)
            for addition in self._prover.proved(found, self.proved, self._cautious) if found else ():
                self.proved.append(addition)
                for mutant in addition.kills:
                    self.misses.pop(mutant, None)
            size = min(3 * size, LARGEST_BATCH)
        self._standby.end()

    def _search(self, batch: list[Mutant]) -> list[Addition]:
        workspace, coverage = self._workspace, self._export.coverage
        near = {each["number"]: self.seeds.near(each) for each in batch}
        fixed = {test for pairs in near.values() for _, test in pairs if coverage.run_of(test).resources}
        calls = {
            (each["number"], seed): self._calls_for(each, seed, test in fixed)
            for each in batch
            for seed, test in near[each["number"]]
        }
        woven, templates = self._compiled_templates(_with_calls(calls))
        found: list[Addition] = []
        with (
            closing(Observers(workspace, woven, coverage)) as here,
            closing(Observers(workspace, woven, coverage, True)) as elsewhere,
        ):
            search = Search(here, elsewhere, self._steadiness, fixed)
            for mutant in batch:
                number = mutant["number"]
                cases = {
                    Case(templates[seed], test, self.seeds.siblings(seed, test)): calls[number, seed]
                    for seed, test in near[number]
                    if seed in templates
                }
                if self._has_time() and not any(number in each.kills for each in found):
                    finding = search.find(self._target(mutant, cases))
                    self.misses[number] = _miss(search, cases)
                    if finding:
                        taken = {each.method for each in (*self.proved, *found) if each.file is finding.file}
                        found.append(addition := self._written(finding, taken))
                        addition.kills = list(dict.fromkeys([number, *search.detected_by(finding, self.misses)]))
                        self.misses |= dict.fromkeys(addition.kills, Miss.NOT_PROVED)
                workspace.progress.advance()
        return fewest(found)

    def _calls_for(self, mutant: Mutant, seed: Seed, is_fixed: bool) -> Calls:
        export, name = self._export, mutant["class"]
        if is_fixed or (method := export.method_of(mutant)) is None:
            return Calls([], [])
        types = {re.split(r"[.$]", each)[-1] for each in self._lineage(name)} - {"Object"}
        methods = export.listings.methods(export.module_numbers[mutant["number"]], name)
        return made_up_calls(seed, Subject(method, name.rpartition(".")[2].replace("$", "."), types, methods))

    def _lineage(self, class_name: str) -> list[str]:
        return [class_name, *(each for above in self._supertypes.get(class_name, ()) for each in self._lineage(above))]

    def _target(self, mutant: Mutant, cases: dict[Case, Calls]) -> Target:
        method = self._export.method_of(mutant)
        constants = constants_near(method, method.positions(mutant["indexes"])[0]) if method else []
        neighbours = self._by_method[mutant["class"], mutant["method"], mutant["descriptor"]]
        return Target(mutant, cases, constants, frozenset(neighbours))

    def _compiled_templates(self, seeds: dict[Seed, Seed]) -> tuple[Woven, dict[Seed, Template]]:
        """A step that does not compile is written more cautiously, and in the end its template is given up."""
        templates = {
            seed: Template(seeds[seed], number, self._with_values.__contains__) for number, seed in enumerate(seeds)
        }
        while True:
            by_file: dict[TestFile, list[Template]] = defaultdict(list)
            for template in templates.values():
                by_file[template.seed.file].append(template)
            texts = {file: file.with_lines(each.insertion() for each in own) for file, own in by_file.items()}
            compiled = self._compiler.compile({file: text for file, (text, _) in texts.items()}, as_built=False)
            if not compiled.errors:
                return compiled.woven, templates
            for file, errors in compiled.errors.items():
                is_ours = any(line in lines for lines in texts[file][1] for line, _ in errors)
                for template, lines in zip(by_file[file], texts[file][1], strict=True):
                    if not is_ours or not template.mend(
                        [(line - lines.start, text) for line, text in errors if line in lines]
                    ):
                        templates = {seed: each for seed, each in templates.items() if each is not template}

    def _written(self, finding: Finding, taken: set[str], is_cautious: bool = False) -> Addition:
        text = finding.file.text
        class_path = self._export.woven.build.suites[self._export.coverage.tests[finding.case.test].suite].class_path
        # JUnit 4 has it from 4.13 on. A build for Java 7 refuses the lambda, and so gets the cautious form.
        has_assert_throws = libraries_of(text)[0] in (Library.JUPITER, Library.TESTNG) or (
            libraries_of(text)[0] == Library.JUNIT4 and any("junit-4.13" in each for each in class_path)
        )
        return Writer(finding, self._method_names, has_assert_throws, is_cautious).addition(
            taken | set(re.findall(r"\w+", text))
        )

    def _cautious(self, addition: Addition) -> Addition:
        other = self._written(addition.finding, {each.method for each in self.proved}, is_cautious=True)
        other.kills = addition.kills
        return other

    def _has_time(self) -> bool:
        left, budget = self._workspace.seconds_left, self._workspace.settings.budget
        return left is None or budget is None or left > SHARE_FOR_PROOFS * budget

    @cached_property
    def _method_names(self) -> set[str]:
        return {each.name for module in self._export.woven.code for record in module.main for each in record.methods}

    @cached_property
    def _supertypes(self) -> dict[str, list[str]]:
        return {record.name: record.supertypes for module in self._export.woven.code for record in module.main}

    @cached_property
    def _with_values(self) -> set[str]:
        """The names of the project's methods that have a result."""
        methods = (method for module in self._export.woven.code for record in module.main for method in record.methods)
        return {each.name for each in methods if not each.descriptor.endswith("V")}

    @cached_property
    def _by_method(self) -> dict[tuple[str, str, str], list[int]]:
        numbers = defaultdict(list)
        for each in mutant_rows(self._export.mutants):
            numbers[each["class"], each["method"], each["descriptor"]].append(each["number"])
        return numbers


def _with_calls(calls: Mapping[tuple[int, Seed], Calls]) -> dict[Seed, Seed]:
    """The survivors of a batch share each seed's template, so it has the calls of all. Actions come first."""
    by_seed: defaultdict[Seed, list[Calls]] = defaultdict(list)
    for (_, seed), own in calls.items():
        by_seed[seed].append(own)
    return {
        seed: seed.with_calls(dict.fromkeys(chain(*(each.actions for each in own), *(each.others for each in own))))
        for seed, own in by_seed.items()
    }


def fewest(additions: list[Addition]) -> list[Addition]:
    """Greedily, those that detect all that any does. Each keeps only the mutants that no earlier choice detects."""
    chosen, left = set(), {mutant for each in additions for mutant in each.kills}
    while left:
        best = max(additions, key=lambda each: len(left.intersection(each.kills)) * (each not in chosen))
        best.kills = [each for each in best.kills if each in left]
        left -= set(best.kills)
        chosen.add(best)
    return [each for each in additions if each in chosen]


def _miss(search: Search, cases: Collection[Case]) -> Miss:
    if not cases:
        return Miss.NO_SEED
    return Miss.UNSTEADY if search.was_unsteady else Miss.NOT_VISIBLE if search.was_infected else Miss.NO_INPUT
