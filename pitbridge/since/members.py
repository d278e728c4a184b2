"""The declarations in a source file among the tests, in a form that layout and comments do not change."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from tree_sitter import Node

from pitbridge.syntax.java import JavaSource, has_modifier, members_of
from pitbridge.syntax.tree import UNREADABLE, part, parts, text_of

_TEST_MARK = re.compile(r"\w*Test(Factory|Template)?|Theory|Property|Example")
_HOOK_MARK = re.compile(r"(Before|After)\w*|(Class)?Rule|RegisterExtension")
# A function in a class of Kotlin or Groovy, with its annotations, up to the brace that is indented as it is.
_FUNCTION = re.compile(
    r"""^(?P<indent>[ \t]+)(?P<marks>(?:@[\w.]+(?:\(.*\))?\n(?P=indent))*(?:[@\w]+\ )*?)(?:fun|def|void)
    \ (?P<name>`[^`]+`|"[^"]+"|'[^']+'|\w+)\(.*\n(?:(?:(?P=indent)[ \t].*)?\n)*(?:(?P=indent)}.*\n)?""",
    re.MULTILINE | re.VERBOSE,
)


class Role(Enum):
    TEST = auto()
    # It runs only where something names it.
    HELPER = auto()
    # A framework runs it around the tests of its class.
    HOOK = auto()
    # It can affect any use of its class, as a header, a constructor or an overriding method can.
    FRAME = auto()


class Member(NamedTuple):
    # The simple names of the classes around it, from the outside in. A header counts as inside its class.
    owners: tuple[str, ...]
    name: str
    role: Role
    tokens: tuple[str, ...]
    # Tells overloads apart.
    parameters: str = ""

    @property
    def identity(self) -> tuple[tuple[str, ...], str, str]:
        return self.owners, self.name, self.parameters

    @property
    def overrides(self) -> bool:
        return "Override" in self.tokens[: self.tokens.index(self.name)] if self.name in self.tokens else False

    @property
    def words(self) -> set[str]:
        """Those in texts too, since an annotation can name a method."""
        return set(re.findall(r"[\w$]+", " ".join(self.tokens)))


class Declarations(NamedTuple):
    members: list[Member]
    # Whole names by their last part.
    imports: dict[str, str]


def declarations_in(source: bytes, file_name: str) -> Declarations:
    text = re.sub(r"\r\n?", "\n", source.decode(errors="replace"))
    imports = {found[2]: found[1] for found in re.finditer(r"^import (?:static )?([\w.$]+\.([\w$]+));?$", text, re.M)}
    stem, _, suffix = file_name.rpartition(".")
    if suffix == "java":
        try:
            root = JavaSource(text).root
            if not root.has_error:
                types = (each for each in parts(root) if each.child_by_field_name("body"))
                return Declarations([member for each in types for member in _of_type(each, ())], imports)
        except UNREADABLE:
            pass
    return Declarations(list(_by_layout(text, stem)), imports)


def _of_type(declaration: Node, around: tuple[str, ...]) -> Iterator[Member]:
    name, body = text_of(part(declaration, "name")), part(declaration, "body")
    owners = (*around, name)
    frame = [token for child in declaration.children if child != body for token in _tokens(child)]
    inherits = bool({"extends", "implements"} & set(frame))
    # TestNG takes all public methods of such a class.
    is_all_tests = "Test" in _marks(declaration)
    for node in members_of(body):
        if node.type == "method_declaration":
            types = (each.child_by_field_name("type") or each for each in parts(part(node, "parameters")))
            parameters = " ".join(token for each in types for token in _tokens(each))
            role = (
                Role.TEST
                if is_all_tests and has_modifier(node, "public") and not _marks(node)
                else _role(node, inherits)
            )
            yield Member(owners, text_of(part(node, "name")), role, _tokens(node), parameters)
        elif node.type in ("field_declaration", "constant_declaration"):
            for each in node.children_by_field_name("declarator"):
                marks = _marks(node)
                role = Role.HOOK if any(map(_HOOK_MARK.fullmatch, marks)) else Role.FRAME if marks else Role.HELPER
                yield Member(owners, text_of(part(each, "name")), role, _tokens(node))
        elif node.type.endswith("_declaration") and "constructor" not in node.type and node.child_by_field_name("body"):
            yield from _of_type(node, owners)
        else:
            frame += _tokens(node)
    yield Member(owners, name, Role.FRAME, tuple(frame), "class")


def _role(method: Node, inherits: bool) -> Role:
    marks, name = _marks(method), text_of(part(method, "name"))
    may_be_inherited = not has_modifier(method, "private") and not has_modifier(method, "static")
    if any(map(_TEST_MARK.fullmatch, marks)) or (name.startswith("test") and may_be_inherited and inherits):
        return Role.TEST
    if any(map(_HOOK_MARK.fullmatch, marks)) or name in ("setUp", "tearDown"):
        return Role.HOOK
    return Role.FRAME if marks or (may_be_inherited and inherits) else Role.HELPER


def _marks(declaration: Node) -> set[str]:
    """Its annotations, less those that only the compiler reads."""
    lists = (child for child in declaration.children if child.type == "modifiers")
    names = (text_of(part(each, "name")) for modifiers in lists for each in parts(modifiers))
    return {name.rpartition(".")[2] for name in names} - {"SuppressWarnings", "SafeVarargs"}


def _tokens(node: Node) -> tuple[str, ...]:
    tokens, waiting = [], [node]
    while waiting:
        if not (node := waiting.pop()).is_extra:
            tokens += [] if node.child_count else [text_of(node)]
            waiting += reversed(node.children)
    return tuple(tokens)


def _by_layout(text: str, owner: str) -> Iterator[Member]:
    """Without a parser, all that is not plainly a test counts as the class's frame."""
    rest = re.sub(r"^(import|package) .*", "", text, flags=re.MULTILINE)
    for found in list(_FUNCTION.finditer(rest)):
        if "Test" in found["marks"] or found["name"][0] in "\"'":
            yield Member((owner,), found["name"].strip("`\"'"), Role.TEST, tuple(found[0].split()))
            rest = rest.replace(found[0], "")
    if rest.strip():
        yield Member((owner,), owner, Role.FRAME, tuple(rest.split()), "class")
