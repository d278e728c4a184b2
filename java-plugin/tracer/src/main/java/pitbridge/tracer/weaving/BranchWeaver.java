package pitbridge.tracer.weaving;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.LCMP;
import static pitbridge.tracer.Branches.EQUAL;
import static pitbridge.tracer.Branches.GREATER;
import static pitbridge.tracer.Branches.LESS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import pitbridge.tracer.Branches;
import pitbridge.tracer.Sites;
import pitbridge.tracer.Sites.Kind;

/** Records which way each branch goes, under names that reasons can quote to a reader. */
final class BranchWeaver {
  // Both in the order of the JVM's opcodes, where each comparison stands next to its opposite.
  private static final String[] OPERATORS = {
    "is", "is not", "is below", "is at least", "is above", "is at most"
  };
  private static final int[] ORDERS = {
    EQUAL, LESS | GREATER, LESS, GREATER | EQUAL, GREATER, LESS | EQUAL
  };

  private static final String INTS = "(IIII)V";
  private static final String OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;II)V";

  private final String owner;
  private final String methodName;
  private final Map<Integer, Integer> branchesOnLine = new HashMap<>();
  private int line;

  private BranchWeaver(ClassNode type, MethodNode method) {
    owner = Code.className(type);
    methodName = Code.methodName(method);
  }

  static void weave(ClassNode type, MethodNode method) {
    if (method.name.equals("<clinit>")) {
      return;
    }
    BranchWeaver weaver = new BranchWeaver(type, method);
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof LineNumberNode) {
        weaver.line = ((LineNumberNode) instruction).line;
      } else if (!asksForMutant(instruction.getPrevious())) {
        method.instructions.insertBefore(instruction, weaver.probe(instruction).instructions);
      }
    }
  }

  /** The switch in front of a woven mutant is no branch of the project's. */
  private static boolean asksForMutant(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode
        && ((MethodInsnNode) instruction).owner.equals("java/pitbridge/Probe");
  }

  /** Empty for an instruction that does not branch. */
  private Code probe(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    Code code = new Code();
    if (opcode >= IFEQ && opcode <= IFLE) {
      IntFunction<String> wording = againstZero(instruction.getPrevious());
      return compare(code.plain(DUP).plain(ICONST_0), INTS, opcode - IFEQ, wording);
    } else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
      return compare(code.plain(DUP2), INTS, opcode - IF_ICMPEQ, BranchWeaver::againstAnother);
    } else if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
      return compare(code.plain(DUP2), OBJECTS, opcode - IF_ACMPEQ, BranchWeaver::againstAnother);
    } else if (opcode == IFNULL || opcode == IFNONNULL) {
      return compare(code.plain(DUP).plain(ACONST_NULL), OBJECTS, opcode - IFNULL, against("null"));
    } else if (instruction instanceof TableSwitchInsnNode) {
      TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
      return select(
          IntStream.rangeClosed(table.min, table.max)
              .filter(key -> table.labels.get(key - table.min) != table.dflt));
    } else if (instruction instanceof LookupSwitchInsnNode) {
      return select(((LookupSwitchInsnNode) instruction).keys.stream().mapToInt(key -> key));
    }
    return code;
  }

  private Code compare(Code operands, String descriptor, int operator, IntFunction<String> words) {
    String place = nextPlace();
    List<String> outcomes =
        List.of(place + words.apply(operator ^ 1), place + words.apply(operator));
    return operands
        .push(ORDERS[operator])
        .push(Sites.register(Kind.PREDICATE, owner, outcomes))
        .call(Branches.class, "compare", descriptor);
  }

  private Code select(IntStream keys) {
    int[] cases = keys.toArray();
    String place = nextPlace();
    List<String> outcomes = new ArrayList<>(List.of(place + "no case fits"));
    IntStream.of(cases).forEach(key -> outcomes.add(place + "case " + key + " fits"));
    return new Code()
        .plain(DUP)
        .push(Sites.registerSwitch(owner, outcomes, cases))
        .call(Branches.class, "select", "(II)V");
  }

  private String nextPlace() {
    int ordinal = branchesOnLine.merge(line, 1, Integer::sum);
    return methodName + ", line " + line + (ordinal == 1 ? "" : ", check " + ordinal) + ": ";
  }

  private static IntFunction<String> against(String right) {
    return operator -> "a value " + OPERATORS[operator] + " " + right;
  }

  private static String againstAnother(int operator) {
    return against(operator < 2 ? "equal to another" : "another").apply(operator);
  }

  /** The instruction before such a jump often tells what is being tested. */
  private static IntFunction<String> againstZero(AbstractInsnNode source) {
    if (source instanceof MethodInsnNode && ((MethodInsnNode) source).desc.endsWith(")Z")) {
      return flag(((MethodInsnNode) source).name + "()");
    } else if (source instanceof FieldInsnNode && ((FieldInsnNode) source).desc.equals("Z")) {
      return flag(((FieldInsnNode) source).name);
    } else if (source.getOpcode() >= LCMP && source.getOpcode() <= DCMPG) {
      return BranchWeaver::againstAnother;
    }
    // A local boolean is tested as a number is.
    return operator -> against(operator < 2 ? "0 or false" : "0").apply(operator);
  }

  private static IntFunction<String> flag(String name) {
    return operator -> name + (operator == 0 ? " is false" : " is true");
  }
}
