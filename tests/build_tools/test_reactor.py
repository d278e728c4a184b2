import pytest
from support.builds import write

from pitbridge.build_tools.maven.reactor import build_for

PARENT = "<parent/>"
BOTH = "<modules><module>core</module><module>other</module></modules>"


def needs(name):
    return f"<dependencies><dependency><artifactId>{name}</artifactId></dependency></dependencies>"


@pytest.mark.parametrize(
    ("version", "members", "own", "is_in_reactor"),
    [
        ("4.1.0", "<subprojects><subproject>core</subproject></subprojects>", PARENT, True),
        ("4.1.0", "", PARENT, True),
        ("4.1.0", "<subprojects><subproject>other</subproject></subprojects>", PARENT, False),
        ("4.0.0", "", PARENT, False),
        ("4.0.0", BOTH, needs("other"), True),
        ("4.0.0", BOTH, needs("junit"), False),
    ],
)
def test_start_in_a_module_reads_the_whole_build_where_it_may_need_it(tmp_path, version, members, own, is_in_reactor):
    write(tmp_path / "core/pom.xml", f"<project><artifactId>core</artifactId>{own}</project>")
    write(tmp_path / "other/pom.xml", "<project><artifactId>other</artifactId></project>")
    head = f'<project xmlns="http://maven.apache.org/POM/{version}"><packaging>pom</packaging>'
    write(tmp_path / "pom.xml", f"{head}{members}</project>")

    assert build_for(tmp_path / "core") == (tmp_path if is_in_reactor else tmp_path / "core")
