"""Runs a method's instructions on symbolic values.

It takes a field or an array element that is read twice, with no call or write between, to be the same both times.
"""

from collections.abc import Hashable
from copy import copy

from pitbridge.bytecode.terms import CHARACTER, INDEX, INT_ADD, SIZE, Facts, Term, TooHard, Value, term
from pitbridge.model import listing
from pitbridge.model.listing import OPERATORS, Instruction, Method, parameter_types, return_type

# A long or a double takes two slots, of which the upper holds this.
_UPPER_HALF = Term("upper half")
_UNKNOWN_SLOTS = 24
# The numbers are those of the JVM specification.
_CONSTANTS = {1: 0, **{2 + place: place - 1 for place in range(7)}, 9: 0, 10: 1}
_WIDE_CONSTANTS, _REAL_CONSTANTS, _PUSHES, _FROM_POOL = (9, 10, 14, 15), range(11, 16), (16, 17), 18
_ARRAY_LOADS, _ARRAY_STORES, _CHARACTER_LOAD = range(46, 54), range(79, 87), 52
_NEW_ARRAYS, _ARRAY_LENGTH, _CAST, _INSTANCE_OF, _MONITORS = (188, 189), 190, 192, 193, (194, 195)
_WHOLE_DIVISIONS = (108, 109, 112, 113)
# For pop, dup and swap: the slots that each takes, and those of them that it leaves.
_SHUFFLES = {87: (1, ""), 88: (2, ""), 89: (1, "00"), 90: (2, "101"), 91: (3, "2012"), 92: (2, "0101")}
_SHUFFLES |= {93: (3, "12012"), 94: (4, "230123"), 95: (2, "10"), 0: (0, "")}
# For negations, conversions and comparisons: the slots of each operand, and then of the result.
_SLOTS = dict(zip(range(116, 120), ["11", "22", "11", "22"], strict=True))
_SLOTS |= {133: "12", 134: "11", 135: "12", 136: "21", 137: "21", 138: "22", 139: "11", 140: "12", 141: "12", 142: "21"}
_SLOTS |= {143: "22", 144: "21", 145: "11", 146: "11", 147: "11", 148: "221", 149: "111", 150: "111"}
_SLOTS |= {151: "221", 152: "221"}
_SLOTS |= {each: "111" if each % 2 == 0 else "212" if 120 <= each < 126 else "222" for each in OPERATORS}
# Calls that change nothing and give the same result each time.
_PURE = {"java/lang/String.length": SIZE, "java/lang/String.charAt": CHARACTER, "java/lang/String.indexOf": INDEX}
_PURE |= {"java/lang/String.lastIndexOf": INDEX, "java/lang/Boolean.valueOf": "", "java/util/Optional.empty": ""}
_PURE |= {f"java/util/Collections.empty{each}": "" for each in ("List", "Set", "Map")}
EMPTY_TEXT = Term("empty String")
BUFFERS = ("java/lang/StringBuilder", "java/lang/StringBuffer")
_SIZED = (*BUFFERS, "java/util/ArrayList", "java/util/ArrayDeque", "java/io/ByteArrayOutputStream")
# A capacity is only a hint while it is neither negative nor huge. That is checked for contents up to the first size.
LARGEST_CONTENTS, LARGEST_CAPACITY = 2**20, 2**25


class Machine:
    def __init__(self, method: Method) -> None:
        self.method, self.facts = method, Facts()
        self.stack: list[Value] = [Term(("slot", depth)) for depth in range(_UNKNOWN_SLOTS)]
        self._variables: dict[int, Value] = {}
        # All that could be noticed from outside the method, in order: calls, writes, and reads that can throw.
        self.effects: list[tuple[Hashable, tuple[Value, ...]]] = []
        self._writes = 0
        self._has_not_thrown: set[Value] = set()
        self.ignores_capacity = False

    def forked(self) -> "Machine":
        """The two share their facts."""
        other = copy(self)
        other.stack, other._variables, other.effects = list(self.stack), dict(self._variables), []
        other._has_not_thrown = set(map(self.facts.simplest, self._has_not_thrown))
        return other

    def variable(self, number: int) -> Value:
        return self._variables.get(number, Term(("variable", number)))

    def pop(self, slots: int = 1) -> Value:
        if len(self.stack) < slots:
            raise TooHard
        value = self.stack[-slots]
        del self.stack[-slots:]
        return value

    def compared(self, jump: Instruction) -> tuple[Value, Value]:
        """Takes the operands of a conditional jump."""
        right = 0 if jump.opcode in (*listing.ZERO_JUMPS, *listing.NULL_JUMPS) else self.pop()
        left = self.pop()
        if isinstance(left, Term) and left.kind == listing.LONG_COMPARISON and right == 0:
            return left.operands[0], left.operands[1]
        return left, right

    def step(self, instruction: Instruction) -> None:
        """Any instruction but a jump, a return or a throw."""
        opcode = instruction.opcode
        if opcode in _SHUFFLES:
            count, left = _SHUFFLES[opcode]
            taken = self._pop_all([1] * count)
            self.stack += (taken[int(place)] for place in left)
        elif opcode <= _FROM_POOL:
            self._constant(instruction)
        elif opcode in listing.LOADS:
            self._push(self.variable(instruction.variable), _slots_of_form(opcode - listing.LOADS[0]))
        elif opcode in listing.STORES:
            self._variables[instruction.variable] = self.pop(_slots_of_form(opcode - listing.STORES[0]))
        elif opcode == listing.INCREMENT:
            self._variables[instruction.variable] = term(
                INT_ADD, self.variable(instruction.variable), int(instruction.name)
            )
        elif opcode in _SLOTS:
            self._arithmetic(instruction)
        elif opcode in (*listing.CALLS, listing.DYNAMIC_CALL):
            self._call(instruction)
        else:
            self._on_the_heap(instruction)

    def _constant(self, instruction: Instruction) -> None:
        opcode, kind = instruction.opcode, instruction.descriptor
        value: Value
        if opcode in _CONSTANTS:
            value = _CONSTANTS[opcode]
        elif opcode in _PUSHES or kind in ("Integer", "Long"):
            value = int(instruction.name)
        elif opcode in _REAL_CONSTANTS or kind in ("Float", "Double"):
            value = Term(("real", opcode, instruction.name))
        elif kind in ("String", "Type", EMPTY_TEXT.kind):
            value = EMPTY_TEXT if kind == EMPTY_TEXT.kind else Term(("constant", instruction.index))
        else:
            raise TooHard
        self._push(value, 2 if opcode in _WIDE_CONSTANTS or kind in ("Long", "Double") else 1)

    def _arithmetic(self, instruction: Instruction) -> None:
        *slots, result = map(int, _SLOTS[instruction.opcode])
        operands = self._pop_all(slots)
        if instruction.opcode in _WHOLE_DIVISIONS and 0 in self.facts.signs(operands[1], 0):
            self._may_throw(instruction, term("divisor", operands[1]))
        self._push(term(instruction.opcode, *operands), result)

    def _call(self, call: Instruction) -> None:
        has_receiver = call.opcode not in (listing.STATIC_CALL, listing.DYNAMIC_CALL)
        operands = self._pop_all([1] * has_receiver + list(map(_slots_of, parameter_types(call.descriptor))))
        name, slots = f"{call.owner}.{call.name}", _slots_of(return_type(call.descriptor))
        if name in _PURE:
            value = term((name, call.descriptor), *operands, range=_PURE[name])
            self._push(self._may_throw(call, value) if has_receiver else value, slots)
            return
        if self.ignores_capacity and call.name == "<init>" and call.owner in _SIZED and call.descriptor == "(I)V":
            low, high = self.facts.bounds(self.facts.simplest(operands[1]), LARGEST_CONTENTS)
            operands[1] = operands[1] if low < 0 or high > LARGEST_CAPACITY else 0
        is_size = call.owner.startswith(("java/util/", "java/lang/")) and call.name in ("size", "length")
        self._push(self._write(call, operands, SIZE if is_size else ""), slots)

    def _on_the_heap(self, instruction: Instruction) -> None:
        opcode, slots = instruction.opcode, _slots_of(instruction.descriptor)
        if opcode in (listing.GET_FIELD, listing.GET_STATIC):
            holder = self._pop_all([1] * (opcode == listing.GET_FIELD))
            value = term((instruction.owner, instruction.name, self._writes), *holder)
            self._push(self._may_throw(instruction, value), slots)
        elif opcode in _ARRAY_LOADS:
            kind = CHARACTER if opcode == _CHARACTER_LOAD else ""
            value = term(("element", self._writes), *self._pop_all([1, 1]), range=kind)
            self._push(self._may_throw(instruction, value), _slots_of_form(opcode - _ARRAY_LOADS[0]))
        elif opcode == _ARRAY_LENGTH:
            self._push(self._may_throw(instruction, term("length", self.pop(), range=SIZE)))
        elif opcode == _INSTANCE_OF:
            self._push(term(("instanceof", instruction.owner), self.pop()))
        elif opcode == _CAST:
            self._may_throw(instruction, term(("cast", instruction.owner), self.stack[-1]))
        elif opcode in (listing.NEW, *_NEW_ARRAYS):
            self._push(self._write(instruction, self._pop_all([1] * (opcode != listing.NEW))))
        elif opcode in (listing.PUT_FIELD, listing.PUT_STATIC):
            self._write(instruction, self._pop_all([1] * (opcode == listing.PUT_FIELD) + [slots]))
        elif opcode in _ARRAY_STORES:
            self._write(instruction, self._pop_all([1, 1, _slots_of_form(opcode - _ARRAY_STORES[0])]))
        elif opcode in _MONITORS:
            self._write(instruction, [self.pop()])
        else:
            raise TooHard

    def _may_throw(self, instruction: Instruction, value: Value) -> Value:
        if (simplest := self.facts.simplest(value)) not in self._has_not_thrown:
            self._has_not_thrown.add(simplest)
            self._note(instruction, "read", [value])
        return value

    def _write(self, instruction: Instruction, operands: list[Value], range: str = "") -> Value:
        """Anything may have changed afterwards. Returns the result, if there is one."""
        # The listing does not tell two concatenations or two lambdas apart.
        place = instruction.index if instruction.opcode == listing.DYNAMIC_CALL else 0
        what = instruction.opcode, instruction.owner, instruction.name, instruction.descriptor, place
        self._note(instruction, what, operands)
        self._writes += 1
        return Term(("result", self._writes, what), range=range)

    def _note(self, instruction: Instruction, what: Hashable, operands: list[Value]) -> None:
        if self.method.handlers:
            # A handler may catch what this throws, and read the variables.
            what = what, instruction.index, tuple(sorted(self._variables))
            operands = [*operands, *(value for _, value in sorted(self._variables.items()))]
        self.effects.append((what, tuple(operands)))

    def _pop_all(self, slots: list[int]) -> list[Value]:
        return [self.pop(each) for each in reversed(slots)][::-1]

    def _push(self, value: Value, slots: int = 1) -> None:
        self.stack += [value, _UPPER_HALF][:slots]


def _slots_of(descriptor: str) -> int:
    return {"V": 0, "J": 2, "D": 2}.get(descriptor, 1)


def _slots_of_form(form: int) -> int:
    """The JVM numbers the forms of an instruction as int, long, float, double, and then the others."""
    return 2 if form in (1, 3) else 1
