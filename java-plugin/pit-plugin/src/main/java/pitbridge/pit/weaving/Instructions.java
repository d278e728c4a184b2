package pitbridge.pit.weaving;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** Facts about single instructions. */
final class Instructions {
  static final String PROBE = "java/pitbridge/Probe";

  private Instructions() {}

  static List<LabelNode> targets(AbstractInsnNode node) {
    if (node instanceof JumpInsnNode) {
      return List.of(((JumpInsnNode) node).label);
    }
    if (node instanceof TableSwitchInsnNode) {
      return with(((TableSwitchInsnNode) node).labels, ((TableSwitchInsnNode) node).dflt);
    }
    if (node instanceof LookupSwitchInsnNode) {
      return with(((LookupSwitchInsnNode) node).labels, ((LookupSwitchInsnNode) node).dflt);
    }
    return List.of();
  }

  /** Everything but the opcode and the jump targets. */
  static List<Object> operands(AbstractInsnNode node) {
    switch (node.getType()) {
      case AbstractInsnNode.INT_INSN:
        return List.of(((IntInsnNode) node).operand);
      case AbstractInsnNode.VAR_INSN:
        return List.of(((VarInsnNode) node).var);
      case AbstractInsnNode.TYPE_INSN:
        return List.of(((TypeInsnNode) node).desc);
      case AbstractInsnNode.FIELD_INSN:
        FieldInsnNode field = (FieldInsnNode) node;
        return List.of(field.owner, field.name, field.desc);
      case AbstractInsnNode.METHOD_INSN:
        MethodInsnNode call = (MethodInsnNode) node;
        return List.of(call.owner, call.name, call.desc);
      case AbstractInsnNode.INVOKE_DYNAMIC_INSN:
        InvokeDynamicInsnNode dynamic = (InvokeDynamicInsnNode) node;
        return List.of(dynamic.name, dynamic.desc, dynamic.bsm, Arrays.asList(dynamic.bsmArgs));
      case AbstractInsnNode.LDC_INSN:
        return List.of(((LdcInsnNode) node).cst);
      case AbstractInsnNode.IINC_INSN:
        return List.of(((IincInsnNode) node).var, ((IincInsnNode) node).incr);
      case AbstractInsnNode.TABLESWITCH_INSN:
        return List.of(((TableSwitchInsnNode) node).min, ((TableSwitchInsnNode) node).max);
      case AbstractInsnNode.LOOKUPSWITCH_INSN:
        return List.of(((LookupSwitchInsnNode) node).keys);
      case AbstractInsnNode.MULTIANEWARRAY_INSN:
        MultiANewArrayInsnNode array = (MultiANewArrayInsnNode) node;
        return List.of(array.desc, array.dims);
      default:
        return List.of();
    }
  }

  static boolean returns(AbstractInsnNode node) {
    return node.getOpcode() >= IRETURN && node.getOpcode() <= RETURN;
  }

  static boolean fallsThrough(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    return !returns(node)
        && opcode != ATHROW
        && opcode != GOTO
        && opcode != TABLESWITCH
        && opcode != LOOKUPSWITCH;
  }

  /** Constants, and moves between the stack and local variables. */
  static boolean cannotThrow(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    return opcode <= ALOAD
        || opcode >= ISTORE && opcode <= ASTORE
        || opcode >= POP && opcode <= DMUL
        || opcode >= INEG && opcode <= DCMPG;
  }

  static AbstractInsnNode push(int value) {
    return value == (short) value ? new IntInsnNode(SIPUSH, value) : new LdcInsnNode(value);
  }

  /** The JVM cannot duplicate two wide values, so they go through spare local variables. */
  static InsnList duplicateTwo(Type left, Type right, int spare) {
    InsnList copies = new InsnList();
    copies.add(new VarInsnNode(right.getOpcode(ISTORE), spare + 2));
    copies.add(new VarInsnNode(left.getOpcode(ISTORE), spare));
    for (int copy = 0; copy < 2; copy++) {
      copies.add(new VarInsnNode(left.getOpcode(ILOAD), spare));
      copies.add(new VarInsnNode(right.getOpcode(ILOAD), spare + 2));
    }
    return copies;
  }

  static AbstractInsnNode callProbe(String name, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, PROBE, name, descriptor, false);
  }

  private static List<LabelNode> with(List<LabelNode> labels, LabelNode last) {
    List<LabelNode> all = new ArrayList<>(labels);
    all.add(last);
    return all;
  }
}
