package pitbridge.pit.weaving;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The instructions around one position of a long method, as a method that PIT can mutate but no JVM
 * could run. A mutant costs PIT the whole method's length, which for a generated lexer is minutes.
 */
final class Excerpt {
  private static final int REACH = 8;

  final MethodNode method;

  /** For each position here, the one in the whole method. */
  final List<Integer> positions;

  Excerpt(Code whole, int position) {
    int from = Math.max(position - REACH, 0);
    int to = Math.min(position + REACH + 1, whole.size());
    SortedSet<Integer> kept = new TreeSet<>();
    Map<Integer, LabelNode> labelAt = new HashMap<>();
    Map<LabelNode, LabelNode> labels = new HashMap<>();
    for (int each = from; each < to; each++) {
      kept.add(each);
      for (LabelNode target : Instructions.targets(whole.at(each))) {
        kept.add(whole.positionOf(target));
        labels.put(
            target, labelAt.computeIfAbsent(whole.positionOf(target), unused -> new LabelNode()));
      }
    }
    positions = new ArrayList<>(kept);
    method = new MethodNode(whole.method.access, whole.method.name, whole.method.desc, null, null);
    method.maxLocals = whole.method.maxLocals;
    method.maxStack = whole.method.maxStack;
    for (int each : positions) {
      LabelNode label = labelAt.getOrDefault(each, new LabelNode());
      method.instructions.add(label);
      method.instructions.add(new LineNumberNode(whole.lineAt(each), label));
      boolean isOnlyJumpedTo = each < from || each >= to;
      method.instructions.add(
          isOnlyJumpedTo ? new InsnNode(Opcodes.NOP) : whole.at(each).clone(labels));
    }
  }
}
