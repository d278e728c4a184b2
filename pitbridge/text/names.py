"""Short forms of Java's and PIT's names."""

import re
from urllib.parse import unquote

_PLATFORM_SEGMENT = re.compile(r"\[([\w-]+):([^\]]*)\]")
_JUNIT_4_NAME = re.compile(r"(?P<owner>[\w.$]+)\.(?P<method>.+)\((?P=owner)\)", re.DOTALL)
_LAMBDA = re.compile(r"lambda\$(?P<java>.+)\$\d+|(?P<kotlin>.+?)(\$lambda[$-]\d+(\$\d+)*)+")
_PACKAGE = re.compile(r"(?<![\w$])(?:[a-z_]\w*\.)+(?=[A-Z])")


def simple_class_name(name: str) -> str:
    return name.rpartition(".")[2]


def enclosing_method(method: str) -> str:
    """For a lambda, the method that it stands in. Any other method is its own."""
    found = _LAMBDA.fullmatch(method)
    name = (found["java"] or found["kotlin"]) if found else method
    return {"new": "<init>", "_init_": "<init>", "static": "<clinit>"}.get(name, name) if found else method


def short_method_name(class_name: str, method: str) -> str:
    """`Cart.total`, with the names that the compiler makes up put in words."""
    owner = simple_class_name(class_name)
    if (enclosing := enclosing_method(method)) != method:
        return f"a lambda in {short_method_name(class_name, enclosing)}"
    if method == "<init>":
        return f"the constructor of {owner}"
    if method == "<clinit>":
        return f"the static initialiser of {owner}"
    return f"{owner}.{method}"


def short_test_name(name: str) -> str:
    """`CartTest.addsUp` for PIT's name of a JUnit test. A name of another shape is kept."""
    owner, is_platform_name, unique_id = name.partition(".[engine:")
    if not is_platform_name:
        found = _JUNIT_4_NAME.fullmatch(name)
        return f"{simple_class_name(found['owner'])}.{found['method']}" if found else name
    short = simple_class_name(owner).partition("$")[0]
    for kind, encoded in _PLATFORM_SEGMENT.findall(unique_id):
        value = unquote(encoded)
        if kind in ("class", "class-template", "runner"):
            short = simple_class_name(value)
        elif value.startswith("#"):
            short += f" {value}"
        else:
            short += "." + _PACKAGE.sub("", value.removesuffix(f"({owner})").removesuffix("()"))
    return short


def brief_test_name(name: str) -> str:
    """The same without the types of its parameters."""
    return re.sub(r"\([\w$.,; \[\]]*\)(?= #|$)", "", short_test_name(name))


def test_method_name(name: str) -> str:
    """The same for all cases of a parameterised test."""
    return re.sub(r"(?s)( #\d|\[).*", "", brief_test_name(name))
