"""Seeded edits of a generated program. Each returns what it did, or nothing if it does not fit the unit."""

from collections.abc import Callable

from programs import Program, Unit
from suites import Strength

Edit = Callable[[Program, Unit], str]


def change_calculation(program: Program, unit: Unit) -> str:
    unit.subject.redraw_calculation(program.draw)
    return "changed a calculation"


def change_constant(program: Program, unit: Unit) -> str:
    place = program.draw.randrange(len(unit.subject.features))
    feature, constant = unit.subject.features[place]
    unit.subject.features[place] = feature, constant % 4 + 2
    return "changed a constant"


def change_assertion(program: Program, unit: Unit) -> str:
    numbers = program.draw.choice(unit.classes).check_numbers()
    if not numbers:
        return ""
    check = program.checks[program.draw.choice(numbers)]
    check.strength, check.expected = Strength.NONE if check.strength == Strength.EXACT else Strength.EXACT, None
    return "weakened an assertion" if check.strength == Strength.NONE else "strengthened an assertion"


def add_test(program: Program, unit: Unit) -> str:
    program.draw.choice(unit.classes).add_test(program.draw)
    return "added a test"


def remove_test(program: Program, unit: Unit) -> str:
    tests = program.draw.choice(unit.classes).tests
    if len(tests) < 2:
        return ""
    del tests[0]
    return "removed a test"


def add_class(program: Program, unit: Unit) -> str:
    program.add_class(unit)
    return "added a test class"


def remove_class(program: Program, unit: Unit) -> str:
    if len(unit.classes) < 2:
        return ""
    unit.classes.remove(program.draw.choice(unit.classes))
    return "removed a test class"


def add_initialiser(program: Program, unit: Unit) -> str:
    unit.subject.extras += f"static {{ Math.abs({unit.subject.value(program.draw, steady=True)}); }}\n"
    return "added a static initialiser"


def add_method(program: Program, unit: Unit) -> str:
    name = f"added{program.draw.randrange(10**6)}"
    unit.subject.extras += f"{program.draw.choice(['static', 'public'])} int {name}(int a) {{ return a + 1; }}\n"
    return "added a method"


def edit_many(program: Program, count: int) -> list[str]:
    """In different units. A change in an initialiser or a system property voids every verdict, so none is made."""
    of_tests: list[Edit] = [change_assertion, change_assertion, add_test, remove_test, add_class, remove_class]
    done = []
    units = [unit for unit in program.units if "setProperty" not in unit.subject.source()]
    for unit in program.draw.sample(units, min(count, len(units))):
        has_initialiser = unit.subject.has_initialiser or unit.subject.extras
        is_constant = any("static final int kept" in line for each in unit.classes for line in each.set_up)
        edits = (
            of_tests
            if has_initialiser or is_constant
            else [*of_tests, *[change_calculation, change_constant, add_method] * 3]
        )
        while not (edit := program.draw.choice(edits)(program, unit)):
            pass
        done.append(f"{unit.package}: {edit}")
    return done


def edit_one(program: Program) -> list[str]:
    """Anywhere in the code."""
    unit = program.draw.choice(program.units)
    edits: list[Edit] = [change_calculation, change_constant, add_initialiser]
    return [f"{unit.package}: {program.draw.choice(edits)(program, unit)}"]
