"""The work of `watch` on one export."""

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from pitbridge.build_tools.patterns import pit_globs, with_nested
from pitbridge.commands.explain import explain
from pitbridge.commands.show import Presenter
from pitbridge.executors.verdicts import Verdicts
from pitbridge.jvms.test_jvms import TestJvms
from pitbridge.model.mutants import mutant_rows, steady_keys
from pitbridge.model.verdict import DETECTED, UNCONFIRMED, UNCOVERED, UNDETECTED, Verdict
from pitbridge.reports import events
from pitbridge.reports.shown import ShownMutant
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.export import Export
from pitbridge.watch.effects import effects_of
from pitbridge.watch.ledger import Ledger, News

MOST_EXPLAINED = 3


class Watched(NamedTuple):
    # Globs of classes. Without any, all are watched.
    classes: tuple[str, ...]
    # Mutants that no save has touched, and that no run has judged, are judged too.
    judges_all: bool


class Round:
    def __init__(
        self, workspace: Workspace, export: Export, jvms: TestJvms, watched: Watched, last: "Round | None"
    ) -> None:
        self.export, self._workspace, self._is_first = export, workspace, last is None
        mutants = export.scored
        is_watched = pit_globs(with_nested(watched.classes or ("*",)))
        rows = mutants[mutants["class"].isin([name for name in set(mutants["class"]) if is_watched(name)])]
        if rows.empty:
            raise UsageError("no mutant is in a class that --class names", "Give whole names or globs, such as *.Cart.")
        self._numbers: dict[str, int] = dict(zip(rows["key"].tolist(), rows["number"].tolist(), strict=True))
        self._uncovered = set(rows.loc[rows["covering_tests"] == 0, "number"].tolist())
        self._unconfirmed: set[int] = set()
        self._verdicts = Verdicts(workspace, export, jvms)
        self._presenter = Presenter(workspace, export)
        self._aims: Collection[str] = ()
        self.ledger: Ledger
        if last is None:
            self.ledger = Ledger({key: verdict.status for key, verdict in self._known(self._numbers).items()})
        else:
            self.ledger, effects = last.ledger.copy(), effects_of(last.export, export)
            self.ledger.add_save(
                self._numbers, steady_keys(last.export.scored, mutants), effects.edited, effects.reached
            )
            self._aims = effects.edited | effects.newly_reached
        if watched.judges_all:
            self.ledger.owed |= self._numbers.keys()

    def run(
        self, build_tool: str | None, began: float, confirm: Callable[[], None], tell: Callable[[events.Event], None]
    ) -> events.Settled:
        """`confirm` raises unless the verdicts so far can be trusted. `tell` gets the events before the last."""
        urgent = set(self.ledger.urgent)
        # A pool runs the whole suite, which is too long to wait for after a save.
        self._unconfirmed = self._verdicts.screen(self._covered(urgent), "Judging")
        confirm()
        killed, new, left = self._shown(self._news(urgent))
        if not self._is_first:
            unconfirmed = len(self._unconfirmed)
            pending = len(self.ledger.owed - self._known(self.ledger.owed).keys()) + unconfirmed
            seconds = round(time.monotonic() - began, 2)
            tell(events.Verdicts(killed, new, left, len(urgent), unconfirmed, pending, build_tool, seconds))
        for reason in self._reasons([*new, *(each for each in left if each.mutant["key"] in self._aims)]):
            tell(reason)
        self._verdicts.settle(self._covered(self.ledger.owed), "Judging the rest")
        confirm()
        killed, new, _ = self._shown(self._news(self.ledger.owed)._replace(left=[]))
        known = self._known(self._numbers).values()
        detected = sum(verdict.status in DETECTED for verdict in known)
        return events.Settled(killed, new, detected, len(known) - detected, len(self._numbers) - len(known))

    def _covered(self, keys: Collection[str]) -> list[int]:
        return sorted({self._numbers[key] for key in keys} - self._uncovered)

    def _known(self, keys: Collection[str]) -> dict[str, Verdict]:
        known = dict.fromkeys(self._unconfirmed, UNCONFIRMED) | self._verdicts.known
        known |= dict.fromkeys(self._uncovered, UNCOVERED)
        return {key: known[self._numbers[key]] for key in keys if self._numbers[key] in known}

    def _news(self, keys: Collection[str]) -> News:
        in_order = sorted(keys, key=lambda key: (key not in self._aims, self._numbers[key]))
        return self.ledger.tell({key: verdict.status for key, verdict in self._known(in_order).items()})

    def _shown(self, news: News) -> list[list[ShownMutant]]:
        lists = [[key for key in keys if key not in self._presenter.accepted] for keys in news]
        rows = (mutant_rows(self.export.mutants.iloc[[self._numbers[key] for key in keys]]) for keys in lists)
        known = self._known([key for keys in lists for key in keys])
        shown = ([self._presenter.shown(row, known[row["key"]]) for row in each] for each in rows)
        return [[each for each in listed if not each.equivalent] for listed in shown]

    def _reasons(self, undetected: list[ShownMutant]) -> Iterator[events.Reason]:
        chosen = [each for each in undetected if each.verdict and each.verdict.status in UNDETECTED][:MOST_EXPLAINED]
        found = explain(self._workspace, self.export, self._presenter.locator, [each.mutant for each in chosen])
        self._workspace.children.raise_if_stopped()
        yield from (events.Reason(replace(each, explanation=found[each.mutant["key"]])) for each in chosen)
