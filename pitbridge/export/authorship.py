"""Finds the mutants in code that no person wrote, which the score leaves out."""

import re
from pathlib import Path

from pitbridge.model.build import Build, Module
from pitbridge.model.mutants import LeftOut, Mutant, MutantTable, mutant_rows
from pitbridge.store.listings import Listings
from pitbridge.store.sources import source_lines
from pitbridge.store.woven import Woven
from pitbridge.syntax.java import JavaSource
from pitbridge.syntax.languages import Parsed, parsed

# PIT itself leaves out what javac writes, so other Java files need not be parsed.
_MAY_HOLD_GENERATED_JAVA = re.compile(r"@[\w.]*Generated\b|\blombok\.")


def with_left_out(mutants: MutantTable, woven: Woven, project: Path) -> MutantTable:
    """Completes the column `left_out`, in which the export has marked inlined code."""
    build, listings, reasons = woven.build, Listings(woven), mutants["left_out"].copy()
    numbers = {module.name: number for number, module in enumerate(build.modules)}
    for (name, path), rows in mutants[reasons == ""].groupby(["module", "source_path"]):
        number = numbers[str(name)]
        module, file = build.modules[number], project / str(path)
        if _lies_in_generated_folder(file, rows["class"].iloc[0], module, build):
            reasons[rows.index] = LeftOut.GENERATED
        # A build can drop all line numbers, and then nothing can be told.
        elif (rows["line"] > 0).any() and (source := _parsed_if_needed(file, module)):
            reason = LeftOut.GENERATED if isinstance(source, JavaSource) else LeftOut.COMPILER
            reasons[rows.index] = [
                "" if _is_written(row, source, listings, number) else reason for row in mutant_rows(rows)
            ]
    return mutants.assign(left_out=reasons)


def _lies_in_generated_folder(file: Path, class_name: str, module: Module, build: Build) -> bool:
    """Some builds compile copies of the written sources, as after filtering or delombok. Those count as written."""
    inside = [file.relative_to(module.folder).parent.parts] if file.is_relative_to(module.folder) else []
    package = class_name.split(".")[:-1]
    root = [name for folders in inside for name in folders[: len(folders) - len(package)]]
    is_output = any(map(file.is_relative_to, build.output_folders))
    if not is_output and not any(re.fullmatch(r"generated(-.*)?|(src-|gen-)?(gen|java-gen)", name) for name in root):
        return False
    namesakes = Path(module.folder).glob("/".join(["src", "*", "*", *package, file.name]))
    return all(each == file for each in namesakes)


def _parsed_if_needed(file: Path, module: Module) -> Parsed | None:
    lines = source_lines(file, module.encoding)
    if not lines or (file.suffix == ".java" and not _MAY_HOLD_GENERATED_JAVA.search("\n".join(lines))):
        return None
    return parsed(file.name, lines)


def _is_written(mutant: Mutant, source: Parsed, listings: Listings, module: int) -> bool:
    method = listings.method(module, mutant["class"], mutant["method"], mutant["descriptor"])
    if method is None:
        return True
    position = method.positions(mutant["indexes"])[0]
    # The copy that stands for an inline function has the function's line, and its instruction another.
    return method.code[position].line != mutant["line"] or source.is_written(mutant["class"], method, position)
