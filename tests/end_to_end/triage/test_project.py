"""Recording the H2 sample, through Maven and a traced worker."""

import json

import pytest
from support.command import pitbridge
from support.samples import copy_sample

from pitbridge.model.settings import Settings
from pitbridge.runtime.workspace import open_workspace
from pitbridge.triage.recording.project import record_project

TROUBLED_TEST = """
package bank;

class TroubledTest {
  @org.junit.jupiter.api.Test
  void fails() {
    org.junit.jupiter.api.Assertions.assertEquals(1, 2);
  }

  @org.junit.jupiter.api.Test
  void throwsFromTheProject() {
    org.junit.jupiter.api.Assertions.assertThrows(
        NullPointerException.class, () -> new Accounts(null).balance("nobody"));
  }
}

class ExitingTest {
  @org.junit.jupiter.api.Test
  void exits() {
    Runtime.getRuntime().halt(1);
  }
}
"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    project = copy_sample("triage-h2", tmp_path_factory.mktemp("recorded") / "bank")
    (project / "src/test/java/bank/TroubledTest.java").write_text(TROUBLED_TEST, encoding="utf-8")
    with open_workspace(Settings(project, project / "target" / "pitbridge")) as workspace:
        return record_project(workspace)


def place_of(executions, text):
    return next(place for place, given in enumerate(executions.inputs) if text in given)


def row(counts, place):
    return {name: count for name, count in zip(counts.names, counts.matrix.toarray()[place], strict=True) if count}


def test_the_command_ranks_the_overdraft_first(tmp_path):
    outcome = pitbridge(copy_sample("triage-h2", tmp_path / "bank"), "triage", "--json").succeeded()
    ranking = json.loads(outcome.stdout)["ranking"]
    assert len(ranking) == 120
    assert ranking[0]["id"].endswith("#77")
    assert 'a negative number after "balance"' in ranking[0]["reason"]


def test_a_parameter_set_has_its_arguments_output_trace_counts_and_branches(recorded):
    executions = recorded.executions
    deposit = place_of(executions, 'arguments: "household", DEPOSIT, 240')
    assert executions.outputs[deposit].startswith("balance 1140\n")
    assert executions.traces[deposit][-1] == "exit of Teller.serve(String, Request, int)"
    assert row(executions.method_calls, deposit)["Accounts.balance(String)"] == 2
    # A constructor, two balances, one addition and its two changes.
    assert row(executions.class_calls, deposit)["Accounts"] == 6
    assert "Teller.serve, line 25: isEmpty() is false" in row(executions.predicates, deposit)
    assert "Teller.serve, line 25: isEmpty() is true" not in row(executions.predicates, deposit)


def test_database_reads_and_writes_are_counted_apart(recorded):
    deposit = place_of(recorded.executions, 'arguments: "household", DEPOSIT, 240')
    assert row(recorded.executions.reads, deposit) == {"database reads by Accounts.balance(String)": 2}
    assert row(recorded.executions.writes, deposit) == {
        "database writes by Accounts.change(String, int, String)": 2,
        "database writes by the test": 3,
    }


def test_an_exception_from_the_project_is_output(recorded):
    place = place_of(recorded.executions, 'Accounts.balance("nobody")')
    assert "Accounts.balance throws NullPointerException" in recorded.executions.outputs[place]


def test_a_failed_assertion_is_a_known_failure_and_no_part_of_the_output(recorded):
    (place,) = recorded.failed.nonzero()[0]
    assert recorded.executions.ids[place].startswith("TroubledTest.fails")
    assert recorded.executions.outputs[place] == ""


def test_a_class_that_ends_its_jvm_is_named_and_the_others_are_recorded(recorded):
    assert recorded.notes == ["Tests are missing, because ExitingTest ended its JVM."]
    assert len(recorded.executions) == 122
