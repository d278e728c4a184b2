"""Which existing tests an edit of a file among the tests can have weakened. An added test weakens none."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pitbridge.since.members import Declarations, Member, Role

# Even where nothing is removed, these can keep a test from running code that it ran before.
_WAYS_AROUND = ("return", "if", "throw", "assume", "Assum", "@")


@dataclass
class EditedTests:
    # Those that were edited or deleted, or that use a helper which was: the simple name of the class, and the method.
    tests: set[tuple[str, str]] = field(default_factory=set)
    # Classes in which every test is affected, inherited ones too, except those in `added`.
    whole_classes: set[str] = field(default_factory=set)
    added: set[str] = field(default_factory=set)
    # All words of the members whose edit may have taken coverage away, as they were.
    lost_words: set[str] = field(default_factory=set)


def edited_tests(before: Declarations, after: Declarations, users: Iterable[Sequence[Member]]) -> EditedTests:
    """`users` are the members of the other files that may use this one."""
    old, new = ({member.identity: member for member in side.members} for side in (before, after))
    rebound = {name for name, whole in before.imports.items() if after.imports.get(name, whole) != whole}
    old_classes = {member.owners for member in before.members}
    added = [member for identity, member in new.items() if identity not in old]
    edited = [each for key, each in old.items() if key not in new or new[key] != each or rebound & each.words]
    found = EditedTests(added={member.name for member in added if member.role == Role.TEST and not member.overrides})
    losing = [
        member
        for member in edited
        if member.identity not in new or rebound & member.words or _may_cover_less(member, new[member.identity])
    ]
    # These change what the tests that were there do, inherited ones included.
    intruding = [each for each in added if (each.role == Role.HOOK or each.overrides) and each.owners in old_classes]
    found.lost_words = _words_behind([*losing, *intruding], before.members)
    edited += intruding
    _spread(edited, [*old.values(), *(member for members in users for member in members)], found)
    return found


def _words_behind(members: list[Member], beside: list[Member]) -> set[str]:
    """With those of the fields and helpers that they name, since a test often knows its subject only by a field."""
    words: set[str] = set()
    while new := {word for member in members for word in member.words} - words:
        words |= new
        members = [each for each in beside if each.name in new and each.role != Role.TEST]
    return words


def _may_cover_less(old: Member, new: Member) -> bool:
    remaining = iter(new.tokens)
    if not all(token in remaining for token in old.tokens):
        return True
    before, after = (sum(token.startswith(_WAYS_AROUND) for token in each.tokens) for each in (old, new))
    return after > before


def _spread(edited: list[Member], everything: list[Member], found: EditedTests) -> None:
    """From a member to those that name it. Namesakes are taken along, which errs towards judging more."""
    unaffected = {member: member.words for member in everything}
    while edited:
        names = set()
        for member in edited:
            unaffected.pop(member, None)
            if member.role == Role.TEST:
                found.tests.add((member.owners[-1], member.name))
            elif member.role == Role.HELPER:
                names.add(member.name)
            else:
                names.add(member.owners[-1])
                found.whole_classes.add(member.owners[-1])
        edited = [
            member
            for member, words in unaffected.items()
            if not names.isdisjoint(words) or not found.whole_classes.isdisjoint(member.owners)
        ]
