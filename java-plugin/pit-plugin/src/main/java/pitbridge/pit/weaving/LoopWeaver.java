package pitbridge.pit.weaving;

import static org.objectweb.asm.Opcodes.*;
import static pitbridge.pit.weaving.Instructions.callProbe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Gives each loop two local variables: the turns of its present run, and a hash of what its
 * conditions compared in the last turn. By those the probe tells a stuck loop from a long one.
 */
final class LoopWeaver {
  /** A generated state machine has hundreds, which then only count towards the time limit. */
  private static final int MOST_LOOPS = 32;

  private final Code code;
  private final MethodNode method;

  /** By the position of each loop's head, that of the last jump back to it. */
  private final SortedMap<Integer, Integer> ends = new TreeMap<>();

  private final int firstLocal;

  private LoopWeaver(Code code) {
    this.code = code;
    this.method = code.method;
    this.firstLocal = method.maxLocals;
    for (int position = 0; position < code.size(); position++) {
      for (LabelNode label : Instructions.targets(code.at(position))) {
        if (code.positionOf(label) <= position) {
          ends.put(code.positionOf(label), position);
        }
      }
    }
  }

  static void weave(Code code) {
    LoopWeaver weaver = new LoopWeaver(code);
    if (weaver.ends.size() > MOST_LOOPS) {
      weaver.ends.keySet().forEach(head -> code.insertAt(head, listOf(callProbe("turn", "()V"))));
    } else if (!weaver.ends.isEmpty()) {
      weaver.addLocals();
      weaver.ends.keySet().forEach(weaver::countTurns);
      for (int position = 0; position < code.size(); position++) {
        weaver.noteProgress(position);
      }
    }
  }

  private int turnsOf(int head) {
    return firstLocal + 2 * ends.headMap(head).size();
  }

  private int progressOf(int head) {
    return turnsOf(head) + 1;
  }

  private void addLocals() {
    method.maxLocals += 2 * ends.size();
    for (int local = firstLocal; local < method.maxLocals; local++) {
      method.instructions.insert(zero(local));
    }
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof FrameNode) {
        List<Object> locals = new ArrayList<>(((FrameNode) node).local);
        int slots = 0;
        for (Object type : locals) {
          slots += type.equals(LONG) || type.equals(DOUBLE) ? 2 : 1;
        }
        for (; slots < method.maxLocals; slots++) {
          locals.add(slots < firstLocal ? TOP : INTEGER);
        }
        ((FrameNode) node).local = locals;
      }
    }
  }

  private void countTurns(int head) {
    InsnList turn =
        listOf(
            new VarInsnNode(ILOAD, turnsOf(head)),
            new VarInsnNode(ILOAD, progressOf(head)),
            callProbe("loop", "(II)I"),
            new VarInsnNode(ISTORE, turnsOf(head)));
    turn.add(zero(progressOf(head)));
    // Each turn starts a new run of the loops inside.
    ends.subMap(head + 1, ends.get(head) + 1)
        .keySet()
        .forEach(inner -> turn.add(zero(turnsOf(inner))));
    code.insertAt(head, turn);
  }

  private void noteProgress(int position) {
    int innermost = -1;
    for (Map.Entry<Integer, Integer> loop : ends.entrySet()) {
      innermost =
          loop.getKey() <= position && position <= loop.getValue() ? loop.getKey() : innermost;
    }
    int opcode = code.at(position).getOpcode();
    Type type = comparedType(opcode);
    if (innermost < 0 || type == null) {
      return;
    }
    InsnList note = new InsnList();
    if (opcode >= IFEQ && opcode <= IFLE) {
      note.add(listOf(new InsnNode(DUP), new InsnNode(ICONST_0)));
    } else if (type.getSize() == 1) {
      note.add(new InsnNode(DUP2));
    } else {
      note.add(Instructions.duplicateTwo(type, type, method.maxLocals));
    }
    note.add(new VarInsnNode(ILOAD, progressOf(innermost)));
    note.add(
        callProbe("progress", Type.getMethodDescriptor(Type.INT_TYPE, type, type, Type.INT_TYPE)));
    note.add(new VarInsnNode(ISTORE, progressOf(innermost)));
    code.insertAt(position, note);
  }

  /** Null unless the instruction compares numbers. */
  private static Type comparedType(int opcode) {
    if (opcode >= IFEQ && opcode <= IF_ICMPLE) {
      return Type.INT_TYPE;
    }
    if (opcode == FCMPL || opcode == FCMPG) {
      return Type.FLOAT_TYPE;
    }
    if (opcode == DCMPL || opcode == DCMPG) {
      return Type.DOUBLE_TYPE;
    }
    return opcode == LCMP ? Type.LONG_TYPE : null;
  }

  private static InsnList zero(int local) {
    return listOf(new InsnNode(ICONST_0), new VarInsnNode(ISTORE, local));
  }

  private static InsnList listOf(AbstractInsnNode... nodes) {
    InsnList list = new InsnList();
    for (AbstractInsnNode node : nodes) {
      list.add(node);
    }
    return list;
  }
}
