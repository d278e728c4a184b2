"""The commands, in the order in which `--help` lists them."""

from functools import partial
from importlib.metadata import version

from cyclopts import App, Group, Parameter

from pitbridge.cli import compare, maven_plugin, reduce, show, stages, suggest, watch
from pitbridge.cli.config import apply_project_file

DAILY = Group("Daily use", sort_key=0)
MORE = Group("More", sort_key=1)
STAGES = Group("The stages of reduce, one at a time", sort_key=2)

app = App(
    name="pitbridge",
    help="A Java project's PIT mutation score in a fraction of PIT's time, and how sure it is.",
    version=lambda: version("pitbridge"),
    default_parameter=Parameter(negative_iterable=(), show_default=False),
    result_action="return_value",
    help_format="plaintext",
    group_commands=MORE,
)
app.config = partial(apply_project_file, app)
app.command(reduce.reduce, group=DAILY, sort_key=0)
app.command(show.show, group=DAILY, sort_key=1)
app.command(suggest.suggest, group=DAILY, sort_key=2)
app.command(watch.watch, group=DAILY, sort_key=3)
app.command(show.accept, group=DAILY, sort_key=4)
app.command(reduce.merge, group=MORE)
app.command(compare.compare, group=MORE)
# By name, so that no other command pays for importing it.
app.command("pitbridge.cli.triage:triage", group=MORE, help="Rank test executions, with likely wrong results first.")
app.command(maven_plugin.install_maven_plugin)
app.command(maven_plugin.describe_installation, show=False)
app.command(stages.export, group=STAGES, sort_key=0)
app.command(stages.select, group=STAGES, sort_key=1)
app.command(stages.run, group=STAGES, sort_key=2)
app.command(stages.score, group=STAGES, sort_key=3)
