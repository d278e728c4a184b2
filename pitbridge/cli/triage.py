"""`pitbridge triage`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Group, Parameter

from pitbridge.cli import values
from pitbridge.cli.common import settings_for
from pitbridge.cli.options import Output, Targeting, option
from pitbridge.model.settings import DEFAULT_OUT
from pitbridge.runtime.errors import UsageError
from pitbridge.triage.options import Algorithm, CountBy, Database, DecimalMark, Distance, Linkage, Method, Options

INPUT = Group("Input", sort_key=1)
OUTPUT = Group("Output", sort_key=2)
METHODS = Group("Methods", sort_key=3)
CLUSTERS = Group("For --method clusters", sort_key=4)
PROFILES = Group("For --method profiles", sort_key=5)

SOURCE_HELP = (
    "A project's folder, whose tests are run once, or a CSV file with the columns id, input and output. "
    "Default: the current folder."
)


@Parameter(name="*")
@dataclass(frozen=True)
class Choices:
    method: Annotated[Method, option(METHODS, "How to rank. Default: combined.")] = Options.method
    linkage: Annotated[Linkage, option(METHODS, "For clusters and profiles. Default: average.")] = Options.linkage
    seed: Annotated[int, option(METHODS, "Breaks ties and draws samples. Default: 1.")] = Options.seed

    algorithm: Annotated[Algorithm, option(CLUSTERS, "Default: agglomerative.")] = Options.algorithm
    clusters: Annotated[str, option(CLUSTERS, "How many, as a share of the executions. Default: 15%.")] = "15%"
    traces: Annotated[bool, option(CLUSTERS, "Compare traces too. Default: yes.")] = Options.traces
    radius: Annotated[float, option(CLUSTERS, "For dbscan: a neighbour's reach. Default: 1.5.")] = Options.radius
    min_points: Annotated[int, option(CLUSTERS, "For dbscan: the smallest cluster. Default: 1.")] = Options.min_points

    distance: Annotated[Distance, option(PROFILES, "Default: euclidean.")] = Options.distance
    count_by: Annotated[CountBy, option(PROFILES, "What calls are counted by. Default: method.")] = Options.count_by
    database: Annotated[Database, option(PROFILES, "Which database use counts. Default: both.")] = Options.database
    inconsistency: Annotated[float, option(PROFILES, "Where to cut the tree. Default: 0.9.")] = Options.inconsistency

    def options(self) -> Options:
        alike = {name: value for name, value in vars(self).items() if name != "clusters"}
        return Options(cluster_share=values.share(self.clusters, "--clusters"), **alike)


def triage(
    source: Annotated[Path, Parameter(help=SOURCE_HELP)] = Path(),
    /,
    *,
    exclude_tests: Annotated[tuple[str, ...], option(INPUT, "For a project: do not run these test classes.")] = (),
    decimal: Annotated[DecimalMark | None, option(INPUT, "For a CSV file: its numbers' decimal mark.")] = None,
    top: Annotated[int, option(OUTPUT, "How many executions the terminal lists. Default: 10.")] = 10,
    out: Annotated[Path | None, option(OUTPUT, "For triage.html and triage.json. Default: target/pitbridge.")] = None,
    json: Annotated[bool, option(OUTPUT, "Print one JSON object in place of the text.", negative=())] = False,
    choices: Choices = Choices(),
    build_arguments: Annotated[tuple[str, ...], Parameter(show=False, allow_leading_hyphen=True)] = (),
) -> None:
    options = choices.options()
    if top < 0:
        raise UsageError(f"--top is {top}", "Give 0 or more.")
    if not source.exists():
        raise UsageError(f"there is no file or folder {source}", "Give a project's folder, or a CSV of executions.")
    is_project = source.is_dir() or source.name == "pom.xml"
    if not is_project and (exclude_tests or build_arguments):
        raise UsageError(
            f"{source.name} is read as a CSV file, so no test is run",
            "Leave out --exclude-tests and the arguments after --, or give a project's folder.",
        )
    from pitbridge.commands import triage as command
    from pitbridge.triage.output import files, terminal

    if is_project:
        targeting = Targeting(exclude_tests=exclude_tests, build_arguments=build_arguments)
        settings = settings_for(source, Output(out), targeting=targeting)
        ranked, folder = command.triage_project(settings, options), settings.out
    else:
        folder = out or DEFAULT_OUT
        ranked = command.triage_file(source, decimal, folder, options)
    if json:
        print((folder / files.JSON).read_text(encoding="utf-8"))
    else:
        terminal.show(ranked, top, folder / files.PAGE)
