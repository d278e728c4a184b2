from types import SimpleNamespace

import pytest

from pitbridge.jvms.contexts import can_renew_contexts


@pytest.mark.parametrize(
    ("file", "text", "is_renewable"),
    [
        ("application.properties", "spring.jpa.open-in-view=false", True),
        ("application.properties", "spring.datasource.url=jdbc:h2:mem:shop", False),
        ("config/application.yml", "url: jdbc:hsqldb:mem:shop", False),
        ("shop/ShopTest.class", "jdbc:derby:memory:shop", False),
    ],
)
def test_context_is_not_renewed_beside_a_database_that_could_outlive_it(tmp_path, file, text, is_renewable):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(text)
    given = {"module_path": [], "system_properties": {}, "jvm_arguments": [], "environment": {}}
    suite = SimpleNamespace(class_path=[str(tmp_path), "spring-test-6.2.0.jar"], **given)

    assert can_renew_contexts(suite) == is_renewable
