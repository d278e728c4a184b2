"""`--scheduler`: warm workers on the machines of a Dask cluster. Only this package imports Dask."""

from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.workspace import Workspace


def connect_to_cluster(workspace: Workspace) -> None:
    """Does nothing without a scheduler. It comes before the build, so that a wrong address costs no time."""
    if not workspace.settings.scheduler:
        return
    try:
        from pitbridge.executors.remote.connection import connected
    except ImportError as error:
        next_step = 'Install pitbridge with that extra: pip install ".[dask]"'
        raise UsageError("--scheduler needs Dask", next_step) from error
    workspace.cluster = workspace.at_end.enter_context(connected(workspace.settings.scheduler))
