"""The connection to a Dask scheduler."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from distributed import Client
from distributed.comm.addressing import resolve_address

from pitbridge.runtime.errors import UsageError

CONNECT_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[Client]:
    try:
        # A client that is given a malformed address fails again, and loudly, when it is collected.
        resolve_address(address)
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        next_step = "Give the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786."
        raise UsageError(f"cannot reach a Dask scheduler at {address}", next_step, [str(error)]) from error
    with client:
        if lacking := [worker for worker, found in client.run(find_spec, "pitbridge").items() if found is None]:
            raise UsageError("some Dask workers have no pitbridge", "Install the same wheel on all of them.", lacking)
        yield client
