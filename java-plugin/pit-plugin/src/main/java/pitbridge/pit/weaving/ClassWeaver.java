package pitbridge.pit.weaving;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.MutationEngine;
import org.pitest.mutationtest.engine.MutationIdentifier;

/** Weaves one class's mutants into it, as far as the JVM's limits and its verifier allow. */
public final class ClassWeaver {
  private final List<WovenMutant> mutants = new ArrayList<>();
  private final Map<String, List<WovenMutant>> byMethod;
  private final ProjectClasses classes;
  private final String name;
  private final byte[] original;
  private final int firstMethod;

  /** Methods that get probes but no switches. */
  private final Set<String> plainMethods = new HashSet<>();

  public ClassWeaver(
      List<MutationDetails> details, int firstNumber, int firstMethod, ProjectClasses classes) {
    this.firstMethod = firstMethod;
    details.forEach(each -> mutants.add(new WovenMutant(each, firstNumber + mutants.size())));
    this.byMethod = mutants.stream().collect(groupingBy(WovenMutant::methodKey));
    this.classes = classes;
    this.name = details.get(0).getClassName().asInternalName();
    this.original = classes.getBytes(name).orElseThrow();
  }

  public WovenClass weave(MutationEngine engine, boolean switches) {
    ClassNode tree = parse(original);
    for (MethodNode method : tree.methods) {
      if (byMethod.containsKey(key(method))) {
        Optional<byte[]> reduced = Optional.of(withOnly(method, tree));
        study(
            method,
            engine.createMutator(
                wanted ->
                    name.equals(wanted.replace('.', '/')) ? reduced : classes.getBytes(wanted)));
      }
    }
    byte[] woven = switches ? writeWithSwitches() : null;
    if (woven == null) {
      plainMethods.addAll(byMethod.keySet());
      woven = write(new ClassWriter(ClassWriter.COMPUTE_MAXS));
    }
    Mutater mutater = engine.createMutator(classes);
    for (WovenMutant mutant : mutants) {
      if (mutant.replacements.isEmpty() || plainMethods.contains(mutant.methodKey())) {
        mutant.ownClass = mutater.getMutation(mutant.details.getId()).getBytes();
      }
    }
    return new WovenClass(name, woven, mutants);
  }

  /** Has PIT make each of the method's mutants, and reads off what it changed. */
  private void study(MethodNode method, Mutater mutater) {
    Code code = new Code(method);
    for (WovenMutant mutant : byMethod.get(key(method))) {
      MutationIdentifier id = mutant.details.getId();
      mutant.place = new Place(code, code.positionOfIndex(id.getFirstIndex()));
      for (int index : id.getIndexes()) {
        MutationIdentifier single =
            new MutationIdentifier(id.getLocation(), index, id.getMutator());
        Code mutated = new Code(parse(mutater.getMutation(single).getBytes()).methods.get(0));
        CodeWords.describe(mutant, code, mutated);
        Replacement.between(code, mutated, code.positionOfIndex(index))
            .ifPresent(mutant.replacements::add);
      }
      if (mutant.replacements.size() < id.getIndexes().size()) {
        mutant.replacements.clear();
      }
    }
  }

  /**
   * PIT rewrites a whole class for each mutant, so it is given one method at a time. For Java 6
   * classes it also computes no frames, which would overwrite code that a mutant makes unreachable.
   */
  private static byte[] withOnly(MethodNode method, ClassNode tree) {
    ClassWriter writer = new ClassWriter(0);
    int version = Math.min(tree.version & 0xFFFF, Opcodes.V1_6);
    writer.visit(version, tree.access, tree.name, null, tree.superName, null);
    method.accept(writer);
    return writer.toByteArray();
  }

  /** Null if no form with switches passes the verifier. */
  private byte[] writeWithSwitches() {
    while (true) {
      try {
        byte[] woven = write(frameComputingWriter());
        return classes.verifies(name, woven) ? woven : null;
      } catch (MethodTooLargeException tooLarge) {
        if (!plainMethods.add(tooLarge.getMethodName() + tooLarge.getDescriptor())) {
          return null;
        }
      } catch (RuntimeException framesUnknown) {
        return null;
      }
    }
  }

  private ClassWriter frameComputingWriter() {
    if (new ClassReader(original).readShort(6) < Opcodes.V1_6) {
      return new ClassWriter(ClassWriter.COMPUTE_MAXS);
    }
    return new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
      @Override
      protected String getCommonSuperClass(String first, String second) {
        return classes.commonSuperclass(first, second);
      }
    };
  }

  private byte[] write(ClassWriter writer) {
    ClassNode tree = parse(original);
    for (int i = 0; i < tree.methods.size(); i++) {
      MethodNode method = tree.methods.get(i);
      List<WovenMutant> own = byMethod.getOrDefault(key(method), List.of());
      // A table in a static initialiser can fill its method to the JVM's limit.
      if (!own.isEmpty() || !method.name.equals("<clinit>")) {
        MethodWeaver.weave(method, firstMethod + i, own, !plainMethods.contains(key(method)));
      }
    }
    tree.accept(writer);
    return writer.toByteArray();
  }

  private static ClassNode parse(byte[] bytes) {
    ClassNode tree = new ClassNode();
    // As PIT reads it, so that its indexes fit.
    new ClassReader(bytes).accept(tree, ClassReader.EXPAND_FRAMES);
    return tree;
  }

  private static String key(MethodNode method) {
    return method.name + method.desc;
  }
}
