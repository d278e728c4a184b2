"""What must hold of either build tool's call of javac, for pitbridge to repeat it."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace

from pitbridge.model.build import Build, Compilation, NeedsBuildTool

# Options that name no path and load no code, each with its value if it has one.
_PLAIN_OPTIONS = re.compile(
    r"""(?:(?:-g(?::\S+)?|-parameters|-nowarn|-Werror|-deprecation|--enable-preview|-proc:none|-proc:full
    |-X(?:lint|doclint|pkginfo|diags)\S*|-XD\S+|-A\S+
    |(?:-source|-target|--source|--target|--release|-encoding|-Xmaxerrs|-Xmaxwarns|--add-exports|--add-modules)[\n=]\S+
    )\n)*""",
    re.VERBOSE,
)
# A module's rules decide what compiles, and not what it compiles to. So its code is compiled on the class path.
_MODULE_OPTION = re.compile(r"(?m)^--(module-version|patch-module|add-reads|module-path|add-modules)[\n=].+\n")
_PROCESSOR_LIST = "META-INF/services/javax.annotation.processing.Processor"


def with_compilations(build: Build, find: Callable[[], Iterable[Compilation]]) -> Build:
    try:
        return replace(build, compilations=[_checked(each) for each in find()], why_no_compilations="")
    except NeedsBuildTool as reason:
        return replace(build, why_no_compilations=str(reason))


def _checked(compilation: Compilation) -> Compilation:
    options = "".join(f"{each}\n" for each in compilation.options)
    options = _MODULE_OPTION.sub("", options) if compilation.is_modular else options
    plain = _PLAIN_OPTIONS.match(options)
    if unknown := options[plain.end() if plain else 0 :].split():
        raise NeedsBuildTool(f"the build gives javac {unknown[0].partition('=')[0]}")
    processor_path = [] if "-proc:none" in compilation.options else compilation.processor_path
    if any(Path(entry, _PROCESSOR_LIST).is_file() for entry in processor_path):
        # An edit of it can change what any other source compiles to.
        raise NeedsBuildTool("the project has an annotation processor of its own")
    return replace(compilation, options=options.splitlines(), processor_path=processor_path)
