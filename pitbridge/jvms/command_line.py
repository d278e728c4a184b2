"""The one place where a test JVM gets its arguments."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from pitbridge.model.build import Suite
from pitbridge.runtime.java import QUICK_COMPILER, argument_file, class_path, jar, library, quick_collector

# The optimising compiler makes short tests a fifth slower, so only JVMs for long ones get it.
QUICK = (QUICK_COMPILER,)
AS_BUILT = ()
# Probes make a method's frame larger, and a recursion that fits the build's stack must fit ours.
STACK_FACTOR = 4
_USUAL_STACK_BYTES = 2**20
# The export has verified the woven classes, and each new class loader would do it again. Clean JVMs do verify.
_UNVERIFIED = ("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote")
_SHRINKS_AT_ONCE = "-XX:-ShrinkHeapInSteps"


def agent_arguments() -> list[str]:
    return [f"-javaagent:{jar('worker')}", f"-Xbootclasspath/a:{jar('probe')}"]


def as_started(suite: Suite) -> Suite:
    Path(suite.working_folder).mkdir(parents=True, exist_ok=True)
    if not suite.surefire.name:
        return suite
    # Tests that start a JVM of their own read this.
    told = {"surefire.test.class.path": class_path(suite.class_path)}
    return structs.replace(suite, system_properties=suite.system_properties | told)


def jvm_arguments(
    suite: Suite, agent: Sequence[str], compiler: Sequence[str] | None, files: Path, has_probes: bool = True
) -> list[str]:
    """Without `compiler`, the JVM is not tuned. `agent` comes first, so that other agents see the woven classes."""
    return [
        *agent,
        *([] if compiler is None else _tuning(suite, compiler)),
        *suite.jvm_arguments,
        *([_larger_stack(suite), *_UNVERIFIED, _SHRINKS_AT_ONCE] if has_probes else []),
        argument_file(files.with_suffix(".arguments"), _paths(suite)),
    ]


def _paths(suite: Suite) -> list[str]:
    """The worker borrows PIT's copy of ASM, which has a package of its own."""
    entries = [*(entry for entry in suite.class_path if entry not in suite.module_path), str(library("pitest"))]
    modules = ["--module-path", class_path(suite.module_path)] if suite.module_path else []
    return [*modules, *suite.module_arguments, "-cp", class_path(entries)]


def _tuning(suite: Suite, compiler: Sequence[str]) -> list[str]:
    """The build's own arguments come later and win."""
    # Weaving can grow a method past the size at which the JVM stops compiling it.
    collector = quick_collector(suite.jvm_arguments, suite.environment)
    return [*compiler, "-XX:-DontCompileHugeMethods", *collector]


def _larger_stack(suite: Suite) -> str:
    sizes = [found for each in suite.jvm_arguments if (found := re.fullmatch(r"-Xss(\d+)([kmg]?)", each, re.I))]
    size = int(sizes[-1][1]) * 1024 ** " kmg".index(sizes[-1][2].lower() or " ") if sizes else _USUAL_STACK_BYTES
    return f"-Xss{min(STACK_FACTOR * size, 2**30) // 1024}k"
