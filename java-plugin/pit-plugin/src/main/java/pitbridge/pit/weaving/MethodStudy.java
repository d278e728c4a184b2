package pitbridge.pit.weaving;

import java.util.List;
import java.util.Optional;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationEngine;
import org.pitest.mutationtest.engine.MutationIdentifier;
import org.pitest.mutationtest.engine.gregor.GregorMutationEngine;

/** Has PIT make each of a method's mutants, and reads off what it changed. */
final class MethodStudy {
  private static final int LONGEST_WHOLE = 300;
  private static final String PITS_OPERATORS = GregorMutationEngine.class.getPackageName();

  private final Code code;
  private final ClassNode tree;
  private final MutationEngine engine;
  private final ProjectClasses classes;
  private final byte[] whole;
  private final Code wholeCode;

  MethodStudy(MethodNode method, ClassNode tree, MutationEngine engine, ProjectClasses classes) {
    this.code = new Code(method);
    this.tree = tree;
    this.engine = engine;
    this.classes = classes;
    this.whole = classWithOnly(method);
    this.wholeCode = codeOf(whole);
  }

  void study(WovenMutant mutant) {
    MutationIdentifier id = mutant.details.getId();
    mutant.place = new Place(code, code.positionOfIndex(id.getFirstIndex()));
    // Another maker's operator may look further than an excerpt reaches.
    boolean inExcerpts = code.size() > LONGEST_WHOLE && id.getMutator().startsWith(PITS_OPERATORS);
    for (int index : id.getIndexes()) {
      (inExcerpts ? inExcerpt(mutant, index) : inWhole(mutant, index))
          .ifPresent(mutant.replacements::add);
    }
    if (mutant.replacements.size() < id.getIndexes().size()) {
      mutant.replacements.clear();
    }
  }

  /** PIT's indexes count labels, and with another constant pool ASM may read in a stray one. */
  private Optional<Replacement> inWhole(WovenMutant mutant, int index) {
    int position = code.positionOfIndex(index);
    int shift = wholeCode.indexOfPosition(position) - code.indexOfPosition(position);
    return change(mutant, whole, wholeCode, index + shift);
  }

  private Optional<Replacement> inExcerpt(WovenMutant mutant, int index) {
    int position = code.positionOfIndex(index);
    Excerpt excerpt = new Excerpt(code, position);
    byte[] bytes = classWithOnly(excerpt.method);
    Code part = codeOf(bytes);
    List<Integer> positions = excerpt.positions;
    return change(mutant, bytes, part, part.indexOfPosition(positions.indexOf(position)))
        .map(replacement -> replacement.movedTo(positions));
  }

  private Optional<Replacement> change(WovenMutant mutant, byte[] bytes, Code before, int index) {
    MutationIdentifier id = mutant.details.getId();
    Mutater mutater =
        engine.createMutator(
            wanted ->
                tree.name.equals(wanted.replace('.', '/'))
                    ? Optional.of(bytes)
                    : classes.getBytes(wanted));
    MutationIdentifier single = new MutationIdentifier(id.getLocation(), index, id.getMutator());
    Code after = codeOf(mutater.getMutation(single).getBytes());
    CodeWords.describe(mutant, before, after);
    return Replacement.between(before, after, before.positionOfIndex(index));
  }

  /**
   * PIT rewrites a whole class for each mutant, so it is given one method at a time. For Java 6
   * classes it also computes no frames, which would overwrite code that a mutant makes unreachable.
   */
  private byte[] classWithOnly(MethodNode method) {
    ClassWriter writer = new ClassWriter(0);
    int version = Math.min(tree.version & 0xFFFF, Opcodes.V1_6);
    writer.visit(version, tree.access, tree.name, null, tree.superName, null);
    method.accept(writer);
    return writer.toByteArray();
  }

  private static Code codeOf(byte[] classWithOneMethod) {
    return new Code(ClassWeaver.parse(classWithOneMethod).methods.get(0));
  }
}
