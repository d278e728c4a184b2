package pitbridge.pit.weaving;

import java.util.IdentityHashMap;
import java.util.Map;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** ASM 9.11 can loop for ever on a jump past the JVM's limit, so it never gets such a method. */
final class MethodSize {
  private static final int LIMIT = 0xFFFF;
  private static final int SHORT_JUMP = 3;

  private MethodSize() {}

  static void requireFit(String className, MethodNode method) {
    CodeSizeEvaluator evaluator = new CodeSizeEvaluator(null);
    Map<AbstractInsnNode, Integer> offsets = new IdentityHashMap<>();
    for (AbstractInsnNode node : method.instructions) {
      offsets.put(node, evaluator.getMaxSize());
      node.accept(evaluator);
    }
    int size = evaluator.getMaxSize();
    for (AbstractInsnNode node : method.instructions) {
      // The evaluator takes every jump for a long one.
      if (node instanceof JumpInsnNode && node.getNext() != null) {
        int offset = offsets.get(node);
        if (Math.abs(offsets.get(((JumpInsnNode) node).label) - offset) < Short.MAX_VALUE) {
          size -= offsets.get(node.getNext()) - offset - SHORT_JUMP;
        }
      }
    }
    if (size > LIMIT) {
      throw new MethodTooLargeException(className, method.name, method.desc, size);
    }
  }
}
