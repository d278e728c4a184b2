package pitbridge.pit.weaving;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;

/**
 * The instructions that PIT puts in place of one of the original's. They are read off PIT's own
 * mutant, so weaving needs to know no operator.
 */
final class Replacement {
  final int position;
  final List<AbstractInsnNode> instructions = new ArrayList<>();

  /** For each label that the instructions jump to, its position in the original. */
  private final Map<LabelNode, Integer> targets = new IdentityHashMap<>();

  private Replacement(int position) {
    this.position = position;
  }

  /** Empty unless the two methods differ at this position and nowhere else. */
  static Optional<Replacement> between(Code original, Code mutated, int position) {
    int growth = mutated.size() - original.size();
    if (growth < -1 || !sameElsewhere(original, mutated, position, growth)) {
      return Optional.empty();
    }
    Replacement replacement = new Replacement(position);
    for (int i = position; i <= position + growth; i++) {
      Map<LabelNode, LabelNode> ownLabels = new HashMap<>();
      for (LabelNode label : Instructions.targets(mutated.at(i))) {
        int target = mutated.positionOf(label);
        boolean inside = target > position && target <= position + growth;
        int originalTarget = target > position ? target - growth : target;
        if (inside || original.labelAt(originalTarget) == null) {
          return Optional.empty();
        }
        replacement.targets.put(
            ownLabels.computeIfAbsent(label, unused -> new LabelNode()), originalTarget);
      }
      // A copy, since the node itself is linked to the whole mutated method and would keep it
      // alive.
      replacement.instructions.add(mutated.at(i).clone(ownLabels));
    }
    return Optional.of(replacement);
  }

  /** From an excerpt into its whole method. */
  Replacement movedTo(List<Integer> positions) {
    Replacement moved = new Replacement(positions.get(position));
    moved.instructions.addAll(instructions);
    targets.forEach((label, target) -> moved.targets.put(label, positions.get(target)));
    return moved;
  }

  int targetOf(LabelNode label) {
    return targets.get(label);
  }

  boolean fallsThrough() {
    return instructions.isEmpty()
        || Instructions.fallsThrough(instructions.get(instructions.size() - 1));
  }

  /** A copy that jumps to the labels of {@code code}. */
  InsnList copyFor(Code code) {
    Map<LabelNode, LabelNode> labels = new HashMap<>();
    targets.forEach((label, target) -> labels.put(label, code.labelAt(target)));
    InsnList copy = new InsnList();
    instructions.forEach(instruction -> copy.add(instruction.clone(labels)));
    return copy;
  }

  private static boolean sameElsewhere(Code original, Code mutated, int position, int growth) {
    for (int i = 0; i < original.size(); i++) {
      if (i == position) {
        continue;
      }
      AbstractInsnNode before = original.at(i);
      AbstractInsnNode after = mutated.at(i < position ? i : i + growth);
      List<LabelNode> targetsBefore = Instructions.targets(before);
      List<LabelNode> targetsAfter = Instructions.targets(after);
      if (before.getOpcode() != after.getOpcode()
          || !Instructions.operands(before).equals(Instructions.operands(after))) {
        return false;
      }
      for (int k = 0; k < targetsBefore.size(); k++) {
        int target = original.positionOf(targetsBefore.get(k));
        if (mutated.positionOf(targetsAfter.get(k))
            != (target > position ? target + growth : target)) {
          return false;
        }
      }
    }
    return original.method.tryCatchBlocks.size() == mutated.method.tryCatchBlocks.size();
  }
}
