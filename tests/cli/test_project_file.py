"""`pitbridge.toml`."""

from pathlib import Path

import pytest

from pitbridge.cli.app import app
from pitbridge.runtime.errors import UsageError


@pytest.fixture
def options(tmp_path):
    def parse(text, *flags, command="reduce"):
        (tmp_path / "pitbridge.toml").write_text(text, encoding="utf-8", newline="")
        return app.parse_args([command, str(tmp_path), *flags], exit_on_error=False, print_error=False)[1].arguments

    return parse


def test_options_of_every_kind_are_read(options, tmp_path):
    found = options('margin = 1.5\njobs = 3\nfresh = true\nclass = ["a.*", "b.*"]\nexclude = "c.*"\nout = "scores"')

    assert found["margin"] == "1.5"
    assert (found["running"].jobs, found["running"].fresh) == (3, True)
    assert (found["targeting"].classes, found["targeting"].exclude) == (("a.*", "b.*"), ("c.*",))
    assert found["output"].out == Path(tmp_path, "scores")


def test_flag_wins_even_over_another_way_to_say_how_much(options):
    found = options("margin = 1\njobs = 3", "--all", "--jobs", "1")

    assert "margin" not in found
    assert found["running"].jobs == 1


def test_file_as_a_windows_editor_saves_it_is_read(options):
    assert options("\ufeffFail_Under = 80\r\n\r\n")["gates"].limits().score == 80


def test_key_of_another_command_is_passed_over(options):
    assert options("fail-under = 80\nseed = 4", command="compare")["drawing"].seed == 4


@pytest.mark.parametrize(
    ("text", "evidence"),
    [("margn = 2", "Did you mean margin"), ("share = 25%", "cannot read"), ("[reduce]\nmargin = 2", "section")],
)
def test_mistake_is_named(options, text, evidence):
    with pytest.raises(UsageError, match=evidence):
        options(text)
