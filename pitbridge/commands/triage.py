"""`triage`: ranks the executions of a project's tests or of a CSV file, and writes the ranking."""

from pathlib import Path

from pitbridge.model.settings import Settings
from pitbridge.runtime.workspace import open_workspace
from pitbridge.triage.options import DecimalMark, Options
from pitbridge.triage.output.files import write_files
from pitbridge.triage.reading.csv_file import read_executions
from pitbridge.triage.recording.project import record_project
from pitbridge.triage.result import Triage, triage


def triage_project(settings: Settings, options: Options) -> Triage:
    with open_workspace(settings) as workspace:
        observations = record_project(workspace)
    ranked = triage(settings.project.name, observations, options)
    write_files(ranked, settings.out)
    return ranked


def triage_file(path: Path, decimal: DecimalMark | None, out: Path, options: Options) -> Triage:
    ranked = triage(path.name, read_executions(path, decimal), options)
    write_files(ranked, out)
    return ranked
