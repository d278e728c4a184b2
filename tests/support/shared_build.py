"""Starting Maven, PIT and Python costs more than judging a small project. So tests can share one run.

Each test gets a project of its own, which is one module of a reactor. The test prepares it, yields, and is given the
outcome of `reduce --all` for that module:

    @build.module()
    def test_something(project):
        write(project / ...)
        outcome = yield
        assert outcome.statuses == ...
"""

import re
from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path

import pytest

from support.builds import write
from support.command import Outcome, reduce_all
from support.samples import copy_sample

_REACTOR = """<project><modelVersion>4.0.0</modelVersion>
  <groupId>sample</groupId><artifactId>reactor</artifactId><version>1.0</version><packaging>pom</packaging>
  <modules>{}</modules></project>"""


class SharedBuild:
    def __init__(self, name: str, *arguments: str, executor: str = "warm", jobs: int = 1) -> None:
        self._name, self._arguments, self._executor, self._jobs = name, arguments, executor, jobs
        self._modules: dict[str, Callable[[Path], Generator]] = {}

    def module(self, *cases: str, sample: str | None = "no-trouble") -> Callable:
        """With `cases`, the test runs once for each and is given it. With no `sample`, each case names one."""

        def decorate(steps: Callable[..., Generator]) -> Callable:
            names = {case: re.sub(r"\W+", "-", f"{steps.__name__[5:45]} {case}".strip()) for case in cases or [""]}
            for case, name in names.items():
                assert name not in self._modules
                self._modules[name] = lambda folder, case=case: _prepared(steps, sample or case, case, folder)

            def test(once, tmp_path, case=""):
                whole = once(self._name, self._run)
                # Preparing again gives the test its local variables back.
                waiting = self._modules[names[case]](tmp_path / names[case])
                with pytest.raises(StopIteration):
                    waiting.send(replace(whole, module=names[case]))

            def each_case(once, tmp_path, case):
                test(once, tmp_path, case)

            return pytest.mark.parametrize("case", cases)(each_case) if cases else test

        return decorate

    def _run(self, folder: Path) -> Outcome:
        for name, prepare in self._modules.items():
            prepare(folder / name)
        write(folder / "pom.xml", _REACTOR.format("".join(f"<module>{name}</module>" for name in self._modules)))
        return reduce_all(folder, *self._arguments, executor=self._executor, jobs=self._jobs)


def _prepared(steps: Callable[..., Generator], sample: str, case: str, folder: Path) -> Generator:
    project = copy_sample(sample, folder)
    waiting = steps(project, case) if case else steps(project)
    next(waiting)
    pom = (project / "pom.xml").read_text(encoding="utf-8")
    write(project / "pom.xml", pom.replace(f"<artifactId>{sample}<", f"<artifactId>{folder.name}<"))
    return waiting
