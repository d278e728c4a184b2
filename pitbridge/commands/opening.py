"""How every command that works on a project begins."""

from collections.abc import Iterator
from contextlib import contextmanager

from pitbridge.executors.remote import connect_to_cluster
from pitbridge.model.settings import Settings
from pitbridge.runtime.workspace import Workspace, open_workspace


@contextmanager
def open_project(settings: Settings) -> Iterator[Workspace]:
    with open_workspace(settings) as workspace:
        connect_to_cluster(workspace)
        yield workspace
