"""An ordinary run of PIT on chosen mutants. Its other end is PitPass.java."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pitbridge.build_tools.project_copy import ProjectCopy
from pitbridge.jvms.driver import start_driver
from pitbridge.model.build import Framework
from pitbridge.model.trial import SIGNS_OF_A_TIME_LIMIT
from pitbridge.runtime.java import QUICK_COMPILER, jar, library, quick_collector, quoted
from pitbridge.runtime.workspace import Workspace
from pitbridge.store.woven import Woven

# Only a real hang reaches this limit.
ISOLATED_TIMEOUT_MILLIS = 30_000
_LOOK_SECONDS = 0.05
_PLUGIN_BY_FRAMEWORK = {Framework.PLATFORM: "pitest-junit5-plugin", Framework.TESTNG: "pitest-testng-plugin"}


@dataclass(frozen=True)
class PitPass:
    suite: int
    module: int
    # As `pit_identities` spells them.
    mutants: Sequence[str]
    test_classes: Sequence[str]
    # Only find out which tests cover them.
    dry_run: bool = False
    # Give each mutant a JVM of its own.
    isolated: bool = False
    # Its tests share a file or a port, and PIT cannot keep just those apart.
    one_thread: bool = False
    # In a JVM of its own, a test that has had a processor for this many seconds has timed out. 0 is no limit.
    processor_seconds: float = 0


def pit_events(
    workspace: Workspace, woven: Woven, job: PitPass, copy: ProjectCopy | None = None
) -> Iterator[dict[str, Any]]:
    """Yields PIT's events as they come. A crash also says whether its tests `began`. They work in `copy`, if given."""
    moved = copy.moved if copy else str
    working_folder = moved(woven.build.suites[job.suite].working_folder)
    Path(working_folder).mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="pit-events-", dir=workspace.scratch))
    events, begun = folder / "events", folder / "begun"
    events.touch()
    begun.mkdir()
    request = {
        "options": _options(woven, job, moved),
        "chosen": job.mutants,
        "dryRun": job.dry_run,
        "isolated": job.isolated,
        "threads": 1 if job.one_thread else workspace.settings.jobs,
        "workingFolder": working_folder,
        "eventsFile": str(events),
    }
    environment = {
        "PITBRIDGE_BEGUN": str(begun),
        "PITBRIDGE_PROCESSOR_MILLIS": f"{1000 * job.processor_seconds:.0f}",
        # A JVM that mutants share has only the quick compiler, and may be too slow for a test's own time limit.
        "PITBRIDGE_SIGNS_OF_DOUBT": "" if job.isolated else "\n".join(SIGNS_OF_A_TIME_LIMIT),
    }
    driver = start_driver(workspace, woven.build, "pass", request, environment)
    with events.open("rb") as file:
        unfinished, running = b"", True
        while running:
            time.sleep(_LOOK_SECONDS)
            running = driver.process.poll() is None
            *lines, unfinished = (unfinished + file.read()).split(b"\n")
            for event in map(json.loads, lines):
                if event.get("status") == "RUN_ERROR":
                    lines_left = {line for path in begun.iterdir() for line in path.read_text("utf-8").split("\n")}
                    event["began"] = event["mutant"] in lines_left
                    if f"busy {event['mutant']}" in lines_left:
                        event["status"] = "TIMED_OUT"
                yield event
    driver.wait()


def _pits_own(woven: Woven, job: PitPass) -> list[str]:
    frameworks = woven.build.suites[job.suite].frameworks
    jars = [library("pitest"), *(library(name) for each, name in _PLUGIN_BY_FRAMEWORK.items() if each in frameworks)]
    # The worker's jar has each kill checked against the original.
    return [*map(str, jars), *woven.build.pit_plugins, *([] if job.dry_run else [str(jar("worker"))])]


def _options(woven: Woven, job: PitPass, moved: Callable[[str], str]) -> dict[str, Any]:
    suite, module = woven.build.suites[job.suite], woven.build.modules[job.module]
    properties = [f"-D{name}={moved(value)}" for name, value in suite.system_properties.items()]
    # A JVM that mutants share settles only kills, so it may be slower over a long test than the build's.
    is_shared = not (job.isolated or job.dry_run)
    tuning = [*([QUICK_COMPILER] if is_shared else []), *quick_collector(suite.jvm_arguments, suite.environment)]
    arguments = [*tuning, *suite.jvm_arguments, *properties]
    outermost = {identity.partition("|")[0].partition("$")[0] for identity in job.mutants}
    return module.pit | {
        "classPath": [*suite.class_path, *woven.provided_services(suite), *_pits_own(woven, job)],
        "targetClasses": [glob for name in sorted(outermost) for glob in (name, f"{name}$*")],
        "testClasses": job.test_classes,
        "java": suite.java,
        # PIT copies these into an argument file as they are.
        "jvmArguments": [each if each.startswith("@") else quoted(each) for each in arguments],
        "environment": suite.environment,
        "includedGroups": suite.included_groups,
        "excludedGroups": suite.excluded_groups,
        "includedTestMethods": suite.included_methods,
        "skipFailingTests": suite.ignores_failures or job.dry_run,
        "timeoutConstant": max(module.pit["timeoutConstant"], ISOLATED_TIMEOUT_MILLIS if job.isolated else 0),
    }
