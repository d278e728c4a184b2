import os
import pickle
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from filelock import FileLock
from support.command import Outcome, pitbridge
from support.samples import copy_sample, without_verdicts
from support.tools import lacking

READERS = Path(__file__).with_name("formats") / "readers"
# A build tool lives for seconds here, which is too short for compiling, verifying and collecting with care to pay.
SHORT_LIVED_JVM = (
    "-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=4 -XX:+UseSerialGC -Xmn96m -XX:-UsePerfData "
    "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)


@pytest.fixture(scope="session")
def once(tmp_path_factory) -> Callable:
    """Calls a function with a new folder, once for each name over all of the suite's processes."""
    base = tmp_path_factory.getbasetemp()
    root = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def result(name: str, make: Callable[[Path], object]):
        folder, stored = root / name, root / f"{name}.pickle"
        with FileLock(root / f"{name}.lock"):
            if not stored.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                try:
                    stored.write_bytes(pickle.dumps(make(folder)))
                except AssertionError as failure:
                    stored.write_bytes(pickle.dumps(failure))
        if isinstance(found := pickle.loads(stored.read_bytes()), AssertionError):
            raise found
        return found

    return result


@pytest.fixture(scope="session", autouse=True)
def quick_starts(once):
    """Most of the suite's time goes into starting Maven, Gradle and Python some hundred times."""
    options = f"{os.environ.get('MAVEN_OPTS', '')} {SHORT_LIVED_JVM}".strip()

    def archive_mavens_classes(folder):
        environment = {"MAVEN_OPTS": f"{options} -XX:ArchiveClassesAtExit={folder / 'maven.jsa'}"}
        pitbridge(copy_sample("no-trouble", folder / "project"), "export", environment=environment)
        return folder / "maven.jsa"

    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("MAVEN_OPTS", f"{options} -XX:SharedArchiveFile={once('archive', archive_mavens_classes)}")
        patch.setenv("GRADLE_OPTS", f"{SHORT_LIVED_JVM} '-Dorg.gradle.jvmargs={SHORT_LIVED_JVM} -Xmx512m'")
        yield


@pytest.fixture
def sample(tmp_path) -> Callable[[str], Path]:
    """Gives the test its own copy of a sample project."""
    return lambda name: copy_sample(name, tmp_path / name)


@pytest.fixture
def project(sample) -> Path:
    return sample("no-trouble")


@pytest.fixture(scope="session")
def shared_run(once) -> Callable[..., Outcome]:
    """Runs a command on a sample once for the whole suite. Tests only read the outcome."""

    def run(name: str, *arguments: str) -> Outcome:
        label = "_".join([name, *arguments]).replace("/", "-")
        return once(label, lambda folder: pitbridge(copy_sample(name, folder / name), *arguments).succeeded())

    return run


@pytest.fixture
def scored(shared_run, tmp_path) -> Path:
    """`no-trouble` after `reduce --all`, restored into another folder as a CI cache would be."""
    first = shared_run("no-trouble", "reduce", "--all", "--jobs", "1")
    return shutil.copytree(first.out.parent.parent, tmp_path / "restored")


@pytest.fixture
def exported(scored) -> Path:
    """The same without any verdict, for tests of what follows the build."""
    return without_verdicts(scored)


@pytest.fixture
def exported_showcase(exact_showcase, tmp_path) -> Path:
    return without_verdicts(shutil.copytree(exact_showcase.out.parent.parent, tmp_path / "exported"))


@pytest.fixture
def exact_showcase(shared_run) -> Outcome:
    return shared_run("showcase", "reduce", "--all", "--jobs", "2")


@pytest.fixture
def sampled_showcase(shared_run) -> Outcome:
    return shared_run("showcase", "reduce", "--share", "25%", "--seed", "7", "--jobs", "2", "--json")


@pytest.fixture(scope="session")
def readers(once) -> Path:
    """A copy of `readers/` with its npm packages installed."""
    npm = shutil.which("npm") or lacking("npm is not on the PATH: install Node.js")

    def install(folder):
        shutil.copytree(READERS, folder, dirs_exist_ok=True)
        # The SARIF schema comes in a plugin for Jest, and Jest itself is not needed.
        options = ["--legacy-peer-deps", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
        subprocess.run([npm, "install", *options], cwd=folder, check=True)
        return folder

    return once("readers", install)
