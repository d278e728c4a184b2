"""How every command that works on a project begins."""

from collections.abc import Iterator
from contextlib import contextmanager

from pitbridge.executors.remote import connect_to_cluster
from pitbridge.model.settings import Settings
from pitbridge.runtime.workspace import Workspace, open_workspace
from pitbridge.store.old_secrets import remove_old_secrets


@contextmanager
def open_project(settings: Settings) -> Iterator[Workspace]:
    with open_workspace(settings) as workspace:
        remove_old_secrets(settings.out, settings.project)
        connect_to_cluster(workspace)
        yield workspace
