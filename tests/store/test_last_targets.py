from pitbridge.model.settings import Targets
from pitbridge.store.last_targets import with_last_targets, write_last_targets


def test_an_option_that_is_given_wins_and_the_others_are_remembered(tmp_path):
    write_last_targets(tmp_path, Targets(classes=("a.*",), mutators=("ALL",), build_arguments=("-Pfast", "-Dx=true")))

    assert with_last_targets(tmp_path, Targets(classes=("b.*",))) == (
        Targets(classes=("b.*",), mutators=("ALL",), build_arguments=("-Pfast", "-Dx=true")),
        [],
    )


def test_a_build_arguments_value_is_never_stored(tmp_path):
    write_last_targets(tmp_path, Targets(build_arguments=("-D", "password=secret=true")))

    assert not any(b"secret" in path.read_bytes() for path in tmp_path.iterdir())
    assert with_last_targets(tmp_path, Targets()) == (Targets(), ["password="])
    assert with_last_targets(tmp_path, Targets(build_arguments=("-Pnew",)))[1] == []
