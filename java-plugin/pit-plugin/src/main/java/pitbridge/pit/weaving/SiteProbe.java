package pitbridge.pit.weaving;

import static org.objectweb.asm.Opcodes.*;
import static pitbridge.pit.weaving.Instructions.callProbe;
import static pitbridge.pit.weaving.Instructions.push;

import java.pitbridge.Operation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Makes the call that stands before a mutant's instruction. It leaves the stack as it was, with a
 * boolean on top: whether the mutant is on. Where the original and the mutant are both pure
 * functions of the same operands, the call is handed those, so that it can tell whether they
 * differ.
 */
final class SiteProbe {
  private static final int NONE = -1;
  private static final Type OBJECT = Type.getType(Object.class);

  /** In the order in which the JVM numbers the typed forms of an instruction. */
  private static final List<Type> TYPES =
      List.of(Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE, OBJECT);

  private static final List<String> PROBES =
      List.of("ints", "longs", "floats", "doubles", "objects");

  private static final Set<Integer> BOUNDARIES =
      Set.of(
          Operation.pair(condition(IFLT), condition(IFLE)),
          Operation.pair(condition(IFGE), condition(IFGT)));

  private static final Map<Integer, Integer> BIT_OPERATIONS =
      Map.of(
          ISHL, Operation.SHIFT_LEFT,
          ISHR, Operation.SHIFT_RIGHT,
          IUSHR, Operation.SHIFT_RIGHT_UNSIGNED,
          IAND, Operation.AND,
          IOR, Operation.OR,
          IXOR, Operation.XOR);

  /**
   * JDK classes whose static methods PIT calls for an empty value. Calling them changes nothing.
   */
  private static final Set<String> EMPTY_VALUE_MAKERS =
      Set.of(
          "java/lang/Boolean",
          "java/lang/Byte",
          "java/lang/Character",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Short",
          "java/util/Collections",
          "java/util/Optional");

  private final Code code;
  private final AbstractInsnNode original;
  private final Replacement replacement;
  private final List<AbstractInsnNode> mutated;
  private final int number;
  private final InsnList probe = new InsnList();

  private SiteProbe(Code code, Replacement replacement, int number) {
    this.code = code;
    this.original = code.at(replacement.position);
    this.replacement = replacement;
    this.mutated = replacement.instructions;
    this.number = number;
  }

  static InsnList of(Code code, Replacement replacement, int number) {
    SiteProbe site = new SiteProbe(code, replacement, number);
    return site.compareJump() || site.compareArithmetic() || site.compareReturn()
        ? site.probe
        : opaque(number);
  }

  static InsnList opaque(int number) {
    InsnList probe = new InsnList();
    probe.add(push(number));
    probe.add(callProbe("opaque", "(I)Z"));
    return probe;
  }

  private boolean compareJump() {
    int opcode = original.getOpcode();
    int operation = condition(opcode);
    if (operation == NONE || mutated.isEmpty()) {
      return false;
    }
    int mutatedOperation = mutatedCondition(opcode);
    if (mutatedOperation == NONE) {
      return false;
    }
    boolean references = opcode >= IF_ACMPEQ;
    if (takesTwo(opcode)) {
      probe.add(new InsnNode(DUP2));
    } else {
      probe.add(new InsnNode(DUP));
      probe.add(new InsnNode(references ? ACONST_NULL : ICONST_0));
    }
    if (BOUNDARIES.contains(
        Operation.pair(
            Math.min(operation, mutatedOperation), Math.max(operation, mutatedOperation)))) {
      probe.add(push(number));
      probe.add(callProbe("boundary", "(III)Z"));
      return true;
    }
    return call(references ? OBJECT : Type.INT_TYPE, operation, mutatedOperation);
  }

  private int mutatedCondition(int opcode) {
    AbstractInsnNode first = mutated.get(0);
    AbstractInsnNode last = mutated.get(mutated.size() - 1);
    boolean sameTarget =
        last instanceof JumpInsnNode
            && replacement.targetOf(((JumpInsnNode) last).label)
                == code.positionOf(((JumpInsnNode) original).label);
    boolean dropsOperands = first.getOpcode() == (takesTwo(opcode) ? POP2 : POP);
    if (mutated.size() == 1 && sameTarget && takesTwo(first.getOpcode()) == takesTwo(opcode)) {
      return condition(first.getOpcode());
    }
    if (mutated.size() == 1 && dropsOperands) {
      return Operation.NEVER;
    }
    boolean alwaysJumps = mutated.size() == 2 && sameTarget && last.getOpcode() == GOTO;
    return dropsOperands && alwaysJumps ? Operation.ALWAYS : NONE;
  }

  private boolean compareArithmetic() {
    int opcode = original.getOpcode();
    if (mutated.size() != 1
        || arithmetic(opcode) == NONE
        || arithmetic(mutated.get(0).getOpcode()) == NONE) {
      return false;
    }
    Type type = TYPES.get(opcode <= DREM ? (opcode - IADD) % 4 : (opcode - ISHL) % 2);
    if (type.getSize() == 1) {
      probe.add(new InsnNode(DUP2));
    } else {
      boolean shifts = opcode >= ISHL && opcode <= LUSHR;
      probe.add(
          Instructions.duplicateTwo(type, shifts ? Type.INT_TYPE : type, code.method.maxLocals));
      if (shifts) {
        probe.add(new InsnNode(I2L));
      }
    }
    return call(type, arithmetic(opcode), arithmetic(mutated.get(0).getOpcode()));
  }

  /** For a mutant that drops the value and returns a constant. */
  private boolean compareReturn() {
    int opcode = original.getOpcode();
    if (opcode < IRETURN || opcode > ARETURN || mutated.size() < 3) {
      return false;
    }
    Type type = TYPES.get(opcode - IRETURN);
    List<AbstractInsnNode> constant = mutated.subList(1, mutated.size() - 1);
    if (mutated.get(0).getOpcode() != (type.getSize() == 1 ? POP : POP2)
        || mutated.get(mutated.size() - 1).getOpcode() != opcode
        || !constant.stream().allMatch(SiteProbe::makesConstant)) {
      return false;
    }
    probe.add(new InsnNode(type.getSize() == 1 ? DUP : DUP2));
    constant.forEach(instruction -> probe.add(instruction.clone(Map.of())));
    return call(type, Operation.LEFT, Operation.RIGHT);
  }

  private boolean call(Type type, int operation, int mutatedOperation) {
    probe.add(push(Operation.pair(operation, mutatedOperation)));
    probe.add(push(number));
    String descriptor =
        Type.getMethodDescriptor(Type.BOOLEAN_TYPE, type, type, Type.INT_TYPE, Type.INT_TYPE);
    probe.add(callProbe(PROBES.get(TYPES.indexOf(type)), descriptor));
    return true;
  }

  private static boolean makesConstant(AbstractInsnNode node) {
    return node.getOpcode() <= LDC
        || node.getOpcode() == INVOKESTATIC
            && EMPTY_VALUE_MAKERS.contains(((MethodInsnNode) node).owner);
  }

  private static boolean takesTwo(int opcode) {
    return opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE;
  }

  // Operation lists the conditions in the JVM's own order, which repeats for each kind of operand.
  private static int condition(int opcode) {
    if (opcode >= IFEQ && opcode <= IF_ACMPNE) {
      return (opcode - IFEQ) % 6;
    }
    return opcode == IFNULL || opcode == IFNONNULL ? opcode - IFNULL : NONE;
  }

  private static int arithmetic(int opcode) {
    if (opcode >= IADD && opcode <= DREM) {
      return Operation.ADD + (opcode - IADD) / 4;
    }
    return opcode >= ISHL && opcode <= LXOR
        ? BIT_OPERATIONS.get(opcode - (opcode - ISHL) % 2)
        : NONE;
  }
}
