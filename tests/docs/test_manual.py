"""The manual names only commands, options, paths, headings and messages that exist."""

import re
import tomllib

import pytest
from support.samples import REPOSITORY

from pitbridge.cli.app import app
from pitbridge.reports.formats import Format

PAGES = [page for pattern in ("*.md", "sample-projects/*.md", "docs/*.md") for page in sorted(REPOSITORY.glob(pattern))]
COMMANDS = [name for name in app if not name.startswith("-")]
OPTIONS = {
    command: {name for argument in app[command].assemble_argument_collection() for name in argument.names} | {"--help"}
    for command in COMMANDS
}
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPOSITORY)))


def code_in(page):
    """Each line of a code block, and each span of code."""
    text = page.read_text(encoding="utf-8")
    blocks = re.findall(r"(?ms)^```\w*\n(.*?)^```", text)
    spans = re.findall(r"`([^`\n]+)`", re.sub(r"(?ms)^```.*?^```", "", text))
    return [line.partition(" #")[0].strip() for block in blocks for line in block.splitlines()] + spans


def options_in(code):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", code.partition(" -- ")[0]))


@every_page
def test_commands_and_options_exist(page):
    scripts = "".join(path.read_text(encoding="utf-8") for path in REPOSITORY.glob("scripts/**/*.py"))
    known = set().union(*OPTIONS.values(), re.findall(r'add_argument\(\s*"(--[a-z-]+)', scripts))
    for code in code_in(page):
        if found := re.match(r"pitbridge ([a-z][a-z-]+)", code):
            assert options_in(code) <= OPTIONS[found[1]], code
        elif code.startswith("--"):
            assert options_in(code) <= known, code


@every_page
def test_paths_exist(page):
    pattern = r"(?<![\w/.-])(?:scripts|docs|pitbridge|java-plugin|sample-projects|tests|\.ci)/[\w./-]+"
    paths = [path for code in code_in(page) for path in re.findall(pattern, code) if "/target" not in path]

    assert [path for path in paths if not (REPOSITORY / path).exists()] == []


@every_page
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8"))
            assert anchor in {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_reference_holds_every_option_of_reduce():
    documented = set().union(*map(options_in, code_in(REPOSITORY / "docs/reference.md")))
    shown = [each for each in app["reduce"].assemble_argument_collection() if each.show]

    assert {each.name for each in shown if each.name.startswith("--")} <= documented


def test_internals_lists_the_layers_that_import_linter_holds():
    (contract, *_) = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
    rows = re.findall(
        r"(?m)^\| (`pitbridge/\w+`(?:, `pitbridge/\w+`)*) \|", (REPOSITORY / "docs/internals.md").read_text("utf-8")
    )

    assert [" | ".join(re.findall(r"/(\w+)", row)) for row in rows] == contract["layers"][1:]


def test_verdicts_explains_every_reason_for_judging_a_mutant_alone():
    sources = "".join(path.read_text(encoding="utf-8") for path in REPOSITORY.glob("pitbridge/judging/*.py"))
    reasons = re.findall(r'(?:Doubt\(|finding\.kill,|_NEEDS_OTHER_STATE =)[^"\n]*"([^"]+)', sources)

    assert len(reasons) > 5
    assert set(reasons) <= set(code_in(REPOSITORY / "docs/verdicts.md"))


def test_formats_has_a_row_for_each_format():
    page = (REPOSITORY / "docs/formats.md").read_text(encoding="utf-8")

    assert [each for each in Format if f"| `{each}` |" not in page] == [Format.HTML]
