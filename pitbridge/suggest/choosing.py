"""Chooses the seeds for a survivor."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from pitbridge.explain.places_of_tests import TestSources
from pitbridge.explain.ranking import QUICK_SECONDS, ranked
from pitbridge.explain.reasons.site import Site
from pitbridge.explain.spans.locator import Locator
from pitbridge.explain.uncovered import Uncovered
from pitbridge.model.mutants import Mutant
from pitbridge.model.sequences import interleaved
from pitbridge.store.export import Export
from pitbridge.suggest.seeds import Seed
from pitbridge.suggest.steps import Kind
from pitbridge.suggest.test_files import TestFile
from pitbridge.syntax.tree import UNREADABLE, part
from pitbridge.text.names import test_method_name

MOST_SEEDS, MOST_CASES_OF_A_SEED, MOST_TESTS_LOOKED_AT = 8, 2, 150
MOST_SIBLINGS = 6
_AFFIX = re.compile(r"^Test|Test(s|Case)?$")


class Seeds:
    def __init__(self, export: Export, project: Path, wanted: Collection[str]) -> None:
        """`wanted` are the names of the methods that hold the survivors."""
        self._wanted = wanted
        self._export, self._coverage, self._project = export, export.coverage, project
        self._sources, self._uncovered = TestSources(export.woven, project), Uncovered(export, Locator(export, project))
        self._file, self._seed_at, self._seed_of = cache(self._read), cache(self._parse), cache(self._find)
        # The files of tests that would have been seeds, if they were Java.
        self.other_languages: set[str] = set()

    def near(self, mutant: Mutant) -> list[tuple[Seed, int]]:
        """Each with its test. Tests that give the mutant's instruction new operands are preferred."""
        chosen: list[tuple[Seed, int]] = []
        for test in list(dict.fromkeys(self._tests_near(mutant)))[:MOST_TESTS_LOOKED_AT]:
            seed = self._seed_of(test)
            if seed and sum(each is seed for each, _ in chosen) < MOST_CASES_OF_A_SEED:
                chosen.append((seed, test))
            if len(chosen) == MOST_SEEDS:
                break
        # A new test belongs with the others of its class, even if none of them reaches the mutant.
        own = self._by_subject.get(mutant["class"].rpartition(".")[2].partition("$")[0], {})
        if not any(test in own for _, test in chosen):
            seeds = ((self._seed_of(test), test) for test in islice(filter(self._is_quick, own), MOST_SEEDS))
            chosen += islice(((seed, test) for seed, test in seeds if seed), 1)
        return sorted(chosen, key=lambda each: each[1] not in own)

    def siblings(self, seed: Seed, test: int) -> tuple[int, ...]:
        """Other tests that the same method is run as. Those of a parameterised one have no part in a new test."""
        is_parameterised = any(each.kind == Kind.PARAMETER for each in seed.steps)
        others = (each for each in self._by_name[seed.name] if each != test and self._seed_of(each) is seed)
        return () if is_parameterised else tuple(islice(others, MOST_SIBLINGS))

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for number, test in enumerate(self._coverage.tests):
            if not test.is_group:
                numbers[test_method_name(test.full_name).rpartition(".")[2]].append(number)
        return numbers

    @cached_property
    def _by_subject(self) -> dict[str, dict[int, None]]:
        """The single tests of each test class, in order, by the class that it is named for."""
        subjects: defaultdict[str, dict[int, None]] = defaultdict(dict)
        for whole in self._coverage.whole_class.values():
            name = _AFFIX.sub("", self._coverage.tests[whole].test_class.rpartition(".")[2])
            subjects[name] |= dict.fromkeys(self._coverage.singles([whole]))
        return subjects

    def _tests_near(self, mutant: Mutant) -> Iterator[int]:
        coverage, method = self._coverage, self._export.method_of(mutant)
        if not mutant["covering_tests"] and method:
            tests = self._uncovered.reason(Site(mutant, method, method.positions(mutant["indexes"])[0], None)).tests
            yield from (each for each in tests if self._is_quick(each))
            return
        hits = coverage.of(mutant["number"])
        infected = coverage.singles(hits.infecting.tests.tolist())
        quick = filter(self._is_quick, coverage.covering_numbers(mutant["number"]))
        best, operands = ranked(coverage, mutant, quick, infected), {hit.test: hit.operands for hit in hits}
        # Tests of another method or class may show what the nearest ones hide.
        kinds = {(operands.get(each), coverage.tests[each].entered): each for each in reversed(best)}
        firsts = set(kinds.values())
        unlike = [each for each in best if each in firsts]
        yield from interleaved([unlike, best[:2]])
        yield from best

    def _is_quick(self, test: int) -> bool:
        """The first test of a class may have paid for loading it."""
        run = self._coverage.run_of(test)
        return self._coverage.tests[test].seconds <= QUICK_SECONDS + run.opening_seconds and not run.programs

    def _find(self, number: int) -> Seed | None:
        test = self._coverage.tests[number]
        place = self._sources.place_of(test)
        if place.path and not place.path.endswith(".java"):
            self.other_languages.add(place.path)
        if not place.line or not place.path.endswith(".java"):
            return None
        file = self._file(place.path, self._export.woven.build.suites[test.suite].module)
        return self._seed_at(file, test_method_name(test.full_name).rpartition(".")[2], place.line)

    def _read(self, source_path: str, module: int) -> TestFile | None:
        """A test that a module inherits from another module's is left to that module."""
        modules = self._export.woven.build.modules
        file = TestFile(self._project, source_path, module, modules[module].encoding)
        holders = [each for each in modules if file.path.is_relative_to(each.folder)]
        is_own = max(holders, key=lambda each: len(each.folder), default=None) is modules[module]
        return (
            file if is_own and not any(map(file.path.is_relative_to, self._export.woven.build.output_folders)) else None
        )

    def _parse(self, file: TestFile | None, name: str, line: int) -> Seed | None:
        for method in file.source.methods_named(name) if file else ():
            is_plain = not method.has_error and method.child_by_field_name("body")
            if file and is_plain and file.ends_its_line(method) and line in file.source.lines_of(part(method, "name")):
                try:
                    return Seed(file, method, self._wanted)
                except UNREADABLE:
                    return None
        return None
