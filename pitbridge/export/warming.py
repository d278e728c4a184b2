"""Gives a driver work whose results are thrown away, so that the first real save finds it warm."""

import shutil
from contextlib import suppress
from pathlib import Path

from pitbridge.export.finish import export_job
from pitbridge.jvms.compiler import compile_into
from pitbridge.jvms.driver import Driver
from pitbridge.model.build import Build
from pitbridge.model.settings import Targets
from pitbridge.runtime.errors import UserError
from pitbridge.store.files import files_in
from pitbridge.store.woven import Woven

SOURCES_COMPILED = 10


def warm_up(driver: Driver, build: Build, folder: Path) -> None:
    with suppress(UserError):
        for number, compilation in enumerate(build.compilations[-2:]):
            sources = [path for name, path in files_in(map(Path, compilation.source_roots)) if name.endswith(".java")]
            if sources:
                compile_into(folder / str(number), driver, compilation, sources[:SOURCES_COMPILED])
        driver.begin("export", export_job(Woven(build, folder), None, Targets()))
        driver.wait()
    shutil.rmtree(folder, ignore_errors=True)
