package pitbridge.pit.weaving;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;

/** Bytecode as words, for the Levenshtein distance between a method and its mutant. */
final class CodeWords {
  private CodeWords() {}

  /** A shared start and end add nothing to the distance, so only the rest is kept. */
  static void describe(WovenMutant mutant, Code original, Code mutated) {
    int start = 0;
    int shortest = Math.min(original.size(), mutated.size());
    while (start < shortest && same(original, start, mutated, start)) {
      start++;
    }
    int shared = 0;
    while (shared < shortest - start
        && same(original, original.size() - 1 - shared, mutated, mutated.size() - 1 - shared)) {
      shared++;
    }
    mutant.originalCode += words(original, start, original.size() - shared);
    mutant.mutatedCode += words(mutated, start, mutated.size() - shared);
  }

  private static boolean same(Code first, int i, Code second, int k) {
    return first.at(i).getOpcode() == second.at(k).getOpcode()
        && operands(first, i).equals(operands(second, k));
  }

  private static String words(Code code, int from, int to) {
    StringBuilder words = new StringBuilder();
    for (int position = from; position < to; position++) {
      words.append(code.at(position).getOpcode()).append(' ');
      for (Object operand : operands(code, position)) {
        words.append('#').append(operand.toString().hashCode()).append(' ');
      }
    }
    return words.toString();
  }

  private static List<Object> operands(Code code, int position) {
    AbstractInsnNode node = code.at(position);
    List<Object> operands = Instructions.operands(node);
    List<LabelNode> targets = Instructions.targets(node);
    if (targets.size() < 2) {
      // A jump's offset moves with any change in between, which says nothing about the mutant.
      return operands;
    }
    List<Object> withCases = new ArrayList<>(operands);
    targets.forEach(label -> withCases.add(code.lineAt(code.positionOf(label))));
    return withCases;
  }
}
