from pitbridge.export.build_order import in_build_order
from pitbridge.model.bitsets import bits_of, packed
from pitbridge.model.coverage import ClassRun


def run(name, reads=(), found=None, left=None):
    return ClassRun(0, name, [], reads=packed(bits_of(reads)), state_found=found or {}, state_left=left or {})


def replayed(runs, lost=0):
    names = []
    in_build_order(runs, lambda each: names.append(each.test_class) or each, lost)
    return names


def test_classes_that_found_what_the_build_leaves_are_not_run_again():
    assert replayed([run("A", [1], left={1: 7}), run("B", [1], found={1: 7}), run("C", [2])]) == []


def test_class_that_missed_an_earlier_ones_state_runs_again_after_just_that_one():
    assert replayed([run("A", [1], left={1: 7}), run("B", [2], left={2: 5}), run("C", [1])]) == ["A", "C"]


def test_class_that_found_a_later_ones_state_runs_again():
    assert replayed([run("A", [1], found={1: 7}), run("B", [1], left={1: 7})]) == ["A"]


def test_first_reader_of_an_initialiser_that_lost_its_class_runs_again():
    assert replayed([run("A", [2]), run("B", [1])], lost=bits_of([1])) == ["B"]
