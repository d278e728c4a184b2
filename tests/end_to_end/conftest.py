import os
import pickle
import shutil
from collections.abc import Callable
from pathlib import Path

import pytest
from filelock import FileLock
from support.command import Outcome, pitbridge
from support.samples import copy_sample


@pytest.fixture(scope="session", autouse=True)
def quick_maven():
    """Maven runs for seconds here, which is too short for the optimising compiler to pay."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAVEN_OPTS", f"{os.environ.get('MAVEN_OPTS', '')} -XX:TieredStopAtLevel=1".strip())
        yield


@pytest.fixture
def sample(tmp_path) -> Callable[[str], Path]:
    """Gives the test its own copy of a sample project."""
    return lambda name: copy_sample(name, tmp_path / name)


@pytest.fixture
def project(sample) -> Path:
    return sample("no-trouble")


@pytest.fixture(scope="session")
def shared_run(tmp_path_factory) -> Callable[..., Outcome]:
    """Runs a command on a sample once for the whole suite, over all its processes. Tests only read the outcome."""
    base = tmp_path_factory.getbasetemp()
    root = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def run(name: str, *arguments: str) -> Outcome:
        folder = root / "_".join([name, *arguments]).replace("/", "-")
        stored = folder / "outcome.pickle"
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "lock"):
            if not stored.exists():
                shutil.rmtree(folder / name, ignore_errors=True)
                stored.write_bytes(pickle.dumps(pitbridge(copy_sample(name, folder / name), *arguments)))
        return pickle.loads(stored.read_bytes()).succeeded()

    return run


@pytest.fixture
def exact_showcase(shared_run) -> Outcome:
    return shared_run("showcase", "reduce", "--all", "--jobs", "2")


@pytest.fixture
def sampled_showcase(shared_run) -> Outcome:
    return shared_run("showcase", "reduce", "--share", "25%", "--seed", "7", "--jobs", "2", "--json")
