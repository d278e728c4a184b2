"""What `--max-survivors` counts, as the terminal and the pull request's comment tell it."""

from support import example_reports as examples
from support.example_reports import mutant, pull_request, report_of, survivor_gate

from pitbridge.reports import markdown
from pitbridge.reports.gates import gate_lines
from pitbridge.reports.terminal import show_result


def test_the_terminal_and_the_comment_spell_out_the_sum(tmp_path, capsys):
    report = pull_request(tmp_path)

    show_result(report, [])

    for text in (capsys.readouterr().out, markdown.render(report).replace("\\", "")):
        assert "(4 found: 2 survived + 1 not covered + 1 in old code of edited tests)" in text
        assert "1 accepted" in text
        assert examples.ACCEPTED not in text
        assert "Debug" not in text


def test_an_undecided_gate_says_what_it_waits_for(tmp_path):
    report = report_of(tmp_path, [mutant(examples.UNSETTLED, "STARTED")], **survivor_gate(0, "undecided"))

    assert gate_lines(report) == ["Undecided: at most 0 survivors (0 found; mutants without a verdict may add to that)"]
