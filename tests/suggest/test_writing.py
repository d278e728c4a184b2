"""From a finding to the lines of a patch, without any JVM."""

import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitbridge.model.observation import Observation, Variation, View
from pitbridge.suggest import test_files
from pitbridge.suggest.additions import Writer
from pitbridge.suggest.checks import Check
from pitbridge.suggest.literals import quoted
from pitbridge.suggest.observing import Case
from pitbridge.suggest.patches import patch_for
from pitbridge.suggest.search import Finding
from pitbridge.suggest.seeds import Seed
from pitbridge.suggest.suggester import fewest
from pitbridge.suggest.templates import Template

SOURCE = """package shop;

{imports}

public class CartTest {{
	@Test
	public void {name}() {{
		Cart cart = new Cart("café");
		cart.add(3);
		{assertion};
	}}
}}
"""
JUPITER = "import static org.junit.jupiter.api.Assertions.assertEquals;\n\nimport org.junit.jupiter.api.Test;"
JUNIT4 = "import org.junit.Assert;\nimport org.junit.Test;"
NINETY = Check("", View("int", "90"))


def addition(folder, check, imports=JUPITER, assertion="assertEquals(1, cart.total(2))", name="addsUp", **options):
    text = SOURCE.format(imports=imports, assertion=assertion, name=name).replace("\n", options.get("ending", "\n"))
    (folder / "CartTest.java").write_bytes(text.encode(encoding := options.get("encoding", "utf-8")))
    file = test_files.TestFile(folder, "CartTest.java", 0, encoding)
    seed = Seed(file, file.source.methods_named(name)[0])
    variation = Variation(2, frozenset(options.get("skipped", ())), options.get("inputs", ()))
    observation = Observation(True, inputs={0: View("string", "café"), 1: View("int", "3"), 2: View("int", "2")})
    finding = Finding(
        Case(Template(seed, 0, bool), 0), variation, check, observation, "total", options.get("fits", False)
    )
    return Writer(finding, {"total"}, options.get("has_assert_throws", True)).addition({name})


@pytest.mark.parametrize(
    ("imports", "assertion", "expected"),
    [
        (JUPITER, "assertEquals(1, cart.total(2))", "assertEquals(90, cart.total(2));"),
        (JUNIT4, "Assert.assertEquals(1, cart.total(2))", "Assert.assertEquals(90, cart.total(2));"),
        ("import static org.testng.Assert.*;", "assertEquals(cart.total(2), 1)", "assertEquals(cart.total(2), 90);"),
        (
            f"{JUNIT4}\nimport static org.assertj.core.api.Assertions.*;",
            "assertThat(cart.total(2)).isOne()",
            "assertThat(cart.total(2)).isEqualTo(90);",
        ),
        (
            f"{JUNIT4}\nimport static com.google.common.truth.Truth.*;",
            "assertThat(cart.total(2)).isLessThan(1)",
            "assertThat(cart.total(2)).isEqualTo(90);",
        ),
        (
            f"{JUNIT4}\nimport static org.hamcrest.MatcherAssert.*;",
            "assertThat(cart.total(2), one)",
            "assertThat(cart.total(2), is(90));",
        ),
    ],
)
def test_the_assertion_is_the_files_own(imports, assertion, expected, tmp_path):
    assert addition(tmp_path, NINETY, imports, assertion).code.split("\n")[-2].strip() == expected


def test_a_new_test_has_the_new_input_and_only_the_steps_that_it_needs(tmp_path):
    thrown = Check("", View("throws", type="java.time.DateTimeException"))

    written = addition(tmp_path, thrown, name="testTotal", skipped=[1], inputs=((2, "-1"),))

    assert written.code == (
        "@Test\npublic void testTotalRejectsMinusOne() {\n"
        '\tCart cart = new Cart("café");\n\tassertThrows(DateTimeException.class, () -> cart.total(-1));\n}'
    )
    assert written.imports == {"static org.junit.jupiter.api.Assertions.assertThrows", "java.time.DateTimeException"}
    assert written.expected == "`cart.total(-1)` throws DateTimeException"


def test_an_old_junit_gets_try_and_fail(tmp_path):
    thrown = Check("", View("throws", type="java.lang.IllegalStateException"))

    code = addition(tmp_path, thrown, JUNIT4, "Assert.assertEquals(1, cart.total(2))", has_assert_throws=False).code

    assert 'cart.total(2);\n\t\tAssert.fail("Expected IllegalStateException");\n\t} catch (IllegalState' in code


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "cp1252")])
def test_git_applies_the_patch_and_no_old_byte_changes(ending, encoding, tmp_path):
    check = Check("cart.isEmpty()", View("boolean", "false"))
    written = addition(tmp_path, check, ending=ending, encoding=encoding, fits=True)
    before = (tmp_path / "CartTest.java").read_bytes()

    subprocess.run(["git", "apply"], input=patch_for([written], tmp_path), cwd=tmp_path, check=True)

    new_lines = ["import static org.junit.jupiter.api.Assertions.assertFalse;", "\t\tassertFalse(cart.isEmpty());"]
    after = (tmp_path / "CartTest.java").read_bytes()
    for line in ((each + ending).encode() for each in new_lines):
        assert after.count(line) == 1
        after = after.replace(line, b"")
    assert after == before


@settings(derandomize=True)
@given(st.text(st.sampled_from('"\\u0a\n\r\x00é😀*/')) | st.text())
def test_a_text_stays_that_text(text):
    spelt = quoted(text)

    assert spelt.isascii()
    assert not any(each in spelt.replace("\\\\", "") for each in ("\n", "\\u000a", "\\u000d", "\\u0022", "\\u005c"))
    assert spelt[1:-1].encode().decode("unicode_escape").encode("utf-16", "surrogatepass").decode("utf-16") == text


def test_an_addition_whose_kills_others_make_is_dropped(tmp_path):
    additions = [addition(tmp_path, NINETY) for _ in range(3)]
    for each, kills in zip(additions, ([1], [1, 2], [2, 3, 4]), strict=True):
        each.kills = kills

    assert [each.kills for each in fewest(additions)] == [[1], [2, 3, 4]]
