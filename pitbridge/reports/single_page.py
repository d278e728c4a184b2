"""Joins a template, styles and scripts into one file that opens from disk."""

import base64
import hashlib
from collections.abc import Iterable
from pathlib import Path

import jinja2

from pitbridge.text.figures import percent
from pitbridge.text.printable import printable

PARTS = Path(__file__).with_name("page")


def render_page(template: Path, styles: Iterable[Path], scripts: Iterable[Path], **values: object) -> str:
    """The scripts become one, so each can use what the ones before it define."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(percent=percent, printable=printable, number="{:,}".format)
    style, script = _joined(styles), _joined(scripts)
    # The browser runs this script and style and nothing else, and fetches nothing.
    policy = f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:"
    return environment.from_string(_joined([template])).render(policy=policy, style=style, script=script, **values)


def _joined(files: Iterable[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
