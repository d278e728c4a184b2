"""Only values that are plainly the project's own are stored."""

import msgspec
import pytest

from pitbridge.model.build import Build, Suite
from pitbridge.model.settings import Targets
from pitbridge.runtime.secrets import KEY_VARIABLE, Mask
from pitbridge.store.fingerprint import OUTSIDE_VALUES, global_inputs, of_targets
from pitbridge.store.withheld import without_secrets

POM = """<project><scope>test</scope>
<argLine>-Xlog:gc -Dmode=fast -Dtoken=${env.TOKEN}</argLine>
<db.user>sa</db.user><db.password>${env.PASSWORD}</db.password><data>${basedir}/src/data</data>
</project>"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "pom.xml").write_text(POM)
    return tmp_path


def build_with(arguments=(), properties=None, environment=None):
    suite = Suite(0, [], "java", [], list(arguments), properties or {}, environment or {}, "", [], [], [], False)
    return Build([], [suite], "java", [], "", [], [])


def test_the_projects_own_values_are_kept(project):
    properties = {"db.user": "sa", "basedir": str(project), "data": f"{project}/src/data", "skip": "true"}
    build = build_with(
        ["-ea", "-Xmx1g", "-Xlog:gc", "-Dmode=fast", "--add-opens", "java.base/java.io=ALL-UNNAMED"], properties
    )

    assert without_secrets(build, project) == (build, {})


@pytest.mark.parametrize("secret", ["hunter2", "7", "test", "sa", "a b\n<c>"])
def test_any_other_is_withheld_even_if_the_pom_has_that_word(project, secret):
    arguments = [f"-Dtoken={secret}", f"-javaagent:/agent.jar={secret}"]
    build = build_with(arguments, {"db.password": secret}, {"URL": f"jdbc:h2:{secret}"})

    public, withheld = without_secrets(build, project)

    assert public == msgspec.structs.replace(
        build_with(["-Dtoken=<withheld>", "<withheld>"], {"db.password": "<withheld>"}, {"URL": "<withheld>"}),
        lacks_values=True,
    )
    assert len(withheld) == 4


def test_a_changed_value_shows_only_to_who_has_the_key(project, monkeypatch):
    def digests(key, secret):
        monkeypatch.setenv(KEY_VARIABLE, key)
        inputs = global_inputs(build_with(properties={"pin": secret}), project)
        return inputs | {"targets": of_targets(Targets(build_arguments=(f"-Dpin={secret}",)))}

    def differing(one, other):
        return {name for name in one if one[name] != other[name]}

    assert digests("ours", "1234") == digests("ours", "1234")
    assert differing(digests("ours", "1234"), digests("ours", "1235")) == {OUTSIDE_VALUES, "targets"}
    assert differing(digests("ours", "1234"), digests("theirs", "1234")) == {OUTSIDE_VALUES, "targets"}


def test_secrets_are_masked_also_where_a_text_cuts_them_off(monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "0123456789abcdefghij")
    mask = Mask({"db.password": "s3cr", "mode": "fast", "url": "jdbc:h2:mem:shop"})

    assert mask("fast s3cr at jdbc:h2:mem:shop with 0123456789abcd…") == "fast *** at *** with ***…"


def test_a_digest_of_static_fields_cannot_be_guessed_without_the_key():
    one, other, without_key = Mask({}, "one"), Mask({}, "other"), Mask({})

    assert len({one.digest(4711), other.digest(4711), 4711}) == 3
    assert (one.digest(4711), one.digest(0)) == (Mask({}, "one").digest(4711), 0)
    assert without_key.digest(4711) == 4711
