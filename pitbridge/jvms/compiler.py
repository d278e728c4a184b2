"""Has the driver run javac. Its other end is Compilation.java."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from pitbridge.jvms.driver import Driver
from pitbridge.model.build import Compilation


class Compiled(Struct, rename="camel"):
    errors: list[str]
    has_processors: bool
    # The build's annotation processors that would have had work. None is run.
    processors: list[str]
    # The names of the class files that are new, or differ from the build's in more than the code of their methods.
    reshaped: list[str]


def compile_into(folder: Path, driver: Driver, compilation: Compilation, sources: Iterable[Path]) -> Compiled:
    """The classes go to `folder/classes`."""
    job = {
        "sources": sorted(map(str, sources)),
        "options": compilation.options,
        "classPath": compilation.class_path,
        "processorPath": compilation.processor_path,
        "built": compilation.output,
        "folder": str(folder),
    }
    driver.begin("compile", job)
    driver.wait()
    return msgspec.json.decode((folder / "result.json").read_bytes(), type=Compiled)
