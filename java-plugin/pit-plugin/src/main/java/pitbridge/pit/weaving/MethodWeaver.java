package pitbridge.pit.weaving;

import static pitbridge.pit.weaving.Instructions.callProbe;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns a mutated instruction into {@code if (probe) replacement else original}. No method or field
 * is added, so reflection and stack traces show what they always did.
 */
final class MethodWeaver {
  /** How much goes into a method, from the most. Only switches add branches and need new frames. */
  enum Depth {
    SWITCHES,
    PROBES,
    /** A test that enters the method is taken to cover all its mutants. */
    ENTRY,
    /** For a method without mutants that is at the JVM's limit. */
    NONE
  }

  private final Code code;
  private final InsnList instructions;

  private MethodWeaver(MethodNode method) {
    code = new Code(method);
    instructions = method.instructions;
  }

  static void weave(MethodNode method, int number, List<WovenMutant> mutants, Depth depth) {
    if (depth == Depth.NONE || method.instructions.size() == 0) {
      return;
    }
    MethodWeaver weaver = new MethodWeaver(method);
    if (depth == Depth.ENTRY) {
      weaver.noteEntry(number);
      weaver.probeAllAtEntry(mutants);
      return;
    }
    // Later insertions land between earlier ones and the instruction, so the order matters.
    method.instructions.insert(callProbe("turn", "()V"));
    LoopWeaver.weave(weaver.code);
    weaver.noteEntry(number);
    mutants.forEach(weaver::markBlockStarts);
    for (WovenMutant mutant : mutants) {
      if (depth == Depth.SWITCHES && !mutant.replacements.isEmpty()) {
        mutant.replacements.forEach(replacement -> weaver.addSwitch(replacement, mutant.number));
      } else {
        weaver.addProbeOnly(mutant);
      }
    }
  }

  /** Adds nothing but the mutants, each behind its switch. */
  static void addSwitches(MethodNode method, List<WovenMutant> mutants) {
    MethodWeaver weaver = new MethodWeaver(method);
    for (WovenMutant mutant : mutants) {
      mutant.replacements.forEach(replacement -> weaver.addSwitch(replacement, mutant.number));
    }
  }

  /** Reports the start and the end of a static initialiser that is otherwise woven. */
  static void bracketInitialiser(MethodNode method, String className, int holder) {
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (node.getOpcode() == Opcodes.RETURN) {
        InsnList end = new InsnList();
        // Class files older than Java 5 have no class constants.
        end.add(new LdcInsnNode(className.replace('/', '.')));
        end.add(
            new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                "java/lang/Class",
                "forName",
                "(Ljava/lang/String;)Ljava/lang/Class;"));
        end.add(Instructions.push(holder));
        end.add(callProbe("initialised", "(Ljava/lang/Class;I)V"));
        method.instructions.insertBefore(node, end);
      }
    }
    method.instructions.insert(callProbe("initialising", "(I)V"));
    method.instructions.insert(Instructions.push(holder));
  }

  private void noteEntry(int number) {
    instructions.insert(callProbe("enter", "(I)V"));
    instructions.insert(Instructions.push(number));
  }

  /** A method's own mutants have consecutive numbers, so one probe serves them all. */
  private void probeAllAtEntry(List<WovenMutant> mutants) {
    IntSummaryStatistics own =
        mutants.stream()
            .filter(each -> !each.isCopy)
            .mapToInt(each -> each.number)
            .summaryStatistics();
    if (own.getCount() > 0) {
      probeAtEntry(own.getMin(), own.getMax());
    }
    mutants.stream()
        .filter(each -> each.isCopy)
        .forEach(each -> probeAtEntry(each.number, each.number));
  }

  private void probeAtEntry(int first, int last) {
    instructions.insert(callProbe("opaqueRange", "(II)V"));
    instructions.insert(Instructions.push(last));
    instructions.insert(Instructions.push(first));
  }

  // PIT counts a test as covering once it enters the block, even if it throws before the mutant.
  private void markBlockStarts(WovenMutant mutant) {
    for (int index : mutant.details.getId().getIndexes()) {
      int position = code.positionOfIndex(index);
      int start = code.blockStart(position);
      if (!IntStream.range(start, position)
          .mapToObj(code::at)
          .allMatch(Instructions::cannotThrow)) {
        InsnList reach = new InsnList();
        reach.add(Instructions.push(mutant.number));
        reach.add(callProbe("reach", "(I)V"));
        code.insertAt(start, reach);
      }
    }
  }

  private void addProbeOnly(WovenMutant mutant) {
    for (int index : mutant.details.getId().getIndexes()) {
      InsnList probe = SiteProbe.opaque(mutant.number);
      probe.add(new InsnNode(Opcodes.POP));
      code.insertAt(code.positionOfIndex(index), probe);
    }
  }

  private void addSwitch(Replacement replacement, int number) {
    AbstractInsnNode original = code.at(replacement.position);
    LabelNode off = new LabelNode();
    InsnList woven = SiteProbe.of(code, replacement, number);
    woven.add(new JumpInsnNode(Opcodes.IFEQ, off));
    woven.add(replacement.copyFor(code));
    if (replacement.fallsThrough()) {
      LabelNode after = new LabelNode();
      woven.add(new JumpInsnNode(Opcodes.GOTO, after));
      instructions.insert(original, after);
    }
    woven.add(off);
    instructions.insertBefore(original, woven);
  }
}
