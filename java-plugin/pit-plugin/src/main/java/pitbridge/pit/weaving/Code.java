package pitbridge.pit.weaving;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A method's real instructions as they were when this was made. A <em>position</em> counts only
 * those, while PIT's <em>index</em> counts from 1 and takes in labels, lines and frames.
 */
final class Code {
  final MethodNode method;
  private final List<AbstractInsnNode> instructions = new ArrayList<>();
  private final List<Integer> lines = new ArrayList<>();
  private final List<Integer> positionsByNode = new ArrayList<>();
  private final Map<LabelNode, Integer> positionsByLabel = new IdentityHashMap<>();
  private final Map<Integer, LabelNode> labelsByPosition = new HashMap<>();
  private final BitSet jumpedTo = new BitSet();

  Code(MethodNode method) {
    this.method = method;
    int line = 0;
    for (AbstractInsnNode node : method.instructions) {
      positionsByNode.add(instructions.size());
      if (node instanceof LabelNode) {
        positionsByLabel.put((LabelNode) node, instructions.size());
        labelsByPosition.put(instructions.size(), (LabelNode) node);
      } else if (node instanceof LineNumberNode) {
        line = ((LineNumberNode) node).line;
      } else if (node.getOpcode() >= 0) {
        instructions.add(node);
        lines.add(line);
      }
    }
    for (int position = 0; position < size(); position++) {
      for (LabelNode label : Instructions.targets(at(position))) {
        jumpedTo.set(positionOf(label));
      }
    }
    method.tryCatchBlocks.forEach(block -> jumpedTo.set(positionOf(block.handler)));
  }

  int size() {
    return instructions.size();
  }

  AbstractInsnNode at(int position) {
    return instructions.get(position);
  }

  int lineAt(int position) {
    return lines.get(position);
  }

  int positionOfIndex(int pitIndex) {
    return Math.min(positionsByNode.get(Math.max(pitIndex - 1, 0)), size() - 1);
  }

  int indexOfPosition(int position) {
    return method.instructions.indexOf(at(position)) + 1;
  }

  int positionOf(LabelNode label) {
    return positionsByLabel.get(label);
  }

  /** Null if no label stands there. */
  LabelNode labelAt(int position) {
    return labelsByPosition.get(position);
  }

  /** Later insertions land between earlier ones and the instruction. */
  void insertAt(int position, InsnList straightCode) {
    AbstractInsnNode node = at(position);
    // Frames name an unfinished object by the label right before its NEW, so nothing may part them.
    if (node.getOpcode() == Opcodes.NEW) {
      method.instructions.insert(node, straightCode);
    } else {
      method.instructions.insertBefore(node, straightCode);
    }
  }

  /** Blocks are cut as PIT cuts them for coverage, so a call ends one. */
  int blockStart(int position) {
    int start = position;
    while (start > 0 && !jumpedTo.get(start) && !endsBlock(at(start - 1))) {
      start--;
    }
    return start;
  }

  /** Whether control can fall from one position to a later one. */
  boolean runsStraight(int from, int to) {
    for (int position = from; position < to; position++) {
      if (!Instructions.fallsThrough(at(position)) || jumpedTo.get(position + 1)) {
        return false;
      }
    }
    return from <= to;
  }

  private static boolean endsBlock(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    return node instanceof JumpInsnNode
        || node instanceof MethodInsnNode
        || opcode == Opcodes.ATHROW
        || Instructions.returns(node);
  }
}
