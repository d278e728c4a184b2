package pitbridge.pit.weaving;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.MutationEngine;
import pitbridge.pit.weaving.MethodWeaver.Depth;

/** Weaves one class's mutants into it, as far as the JVM's limits and its verifier allow. */
public final class ClassWeaver {
  private static final int FEWEST_IN_A_RANGE = 8;

  /** For one method's frames. A parser's method with its switches exceeds ASM's own limits. */
  private static final int MOST_BYTES_FOR_FRAMES = 256 << 20;

  private static final long MOST_STEPS_FOR_FRAMES = 10_000_000_000L;

  private final List<WovenMutant> mutants = new ArrayList<>();
  private final List<WovenMutant> copies = new ArrayList<>();
  private final Map<String, List<WovenMutant>> byMethod;
  private final ProjectClasses classes;
  private final String name;
  final byte[] original;
  private final int firstMethod;
  private final int holder;

  /** Only for methods that get no switches. */
  private final Map<String, Depth> depths = new HashMap<>();

  /** Where a class's numbers start. Each kind is counted through all modules. */
  public static final class Numbers {
    public int mutant;
    public int method;

    /** 0 stands for the JVM's own defaults. */
    public int holder = 1;
  }

  public ClassWeaver(
      ClassRecord record, List<MutationDetails> details, Numbers next, ProjectClasses classes) {
    details.forEach(each -> mutants.add(new WovenMutant(each, next.mutant++)));
    this.firstMethod = next.method;
    next.method += record.methods.size();
    this.holder = next.holder++;
    this.byMethod = mutants.stream().collect(groupingBy(WovenMutant::methodKey));
    this.classes = classes;
    this.name = record.name.replace('.', '/');
    this.original = record.bytes;
  }

  List<WovenMutant> mutantsOf(MethodNode method) {
    return byMethod.getOrDefault(key(method), List.of());
  }

  void addCopy(WovenMutant copy) {
    copy.isCopy = true;
    copies.add(copy);
    byMethod.computeIfAbsent(copy.methodKey(), unused -> new ArrayList<>()).add(copy);
  }

  /** A class that cannot even take probes stays as it is, and PIT's classes are swapped in. */
  public WovenClass weave(Supplier<MutationEngine> engine) {
    try {
      return withProbes(engine);
    } catch (RuntimeException noRoomOrUnreadable) {
      Map<String, byte[]> swaps = new TreeMap<>();
      for (WovenMutant mutant : mutants) {
        mutant.isWoven = false;
        mutant.isInRange = false;
      }
      addPitsClasses(engine, swaps);
      return new WovenClass(name, original, original, mutants, copies, swaps);
    }
  }

  private WovenClass withProbes(Supplier<MutationEngine> engine) {
    if (byMethod.isEmpty()) {
      return new WovenClass(name, original, writeWithoutSwitches(), mutants, copies, Map.of());
    }
    ClassNode tree = parse(original);
    for (MethodNode method : tree.methods) {
      if (byMethod.containsKey(key(method))) {
        study(new MethodStudy(method, tree, engine.get(), classes), mutantsOf(method));
      }
    }
    byte[] woven = writeWithSwitches();
    Map<String, byte[]> swaps = new TreeMap<>();
    if (woven == null) {
      byMethod.keySet().forEach(method -> depths.put(method, Depth.PROBES));
      woven = writeWithoutSwitches();
    } else {
      depths.keySet().stream()
          .map(byMethod::get)
          .filter(Objects::nonNull)
          .map(own -> own.stream().filter(each -> !each.isCopy).collect(toList()))
          .forEach(own -> addRanges(own, swaps));
    }
    for (WovenMutant mutant : mutants) {
      mutant.isWoven = !mutant.replacements.isEmpty() && !depths.containsKey(mutant.methodKey());
    }
    addPitsClasses(engine, swaps);
    return new WovenClass(name, original, woven, mutants, copies, swaps);
  }

  private void study(MethodStudy study, List<WovenMutant> own) {
    for (WovenMutant mutant : List.copyOf(own)) {
      try {
        study.study(mutant);
      } catch (IndexOutOfBoundsException notMutated) {
        // PIT makes no mutant in a method that the user has excluded, and a copy may lie there.
        if (!copies.remove(mutant)) {
          throw notMutated;
        }
        own.remove(mutant);
      }
    }
  }

  private void addPitsClasses(Supplier<MutationEngine> engine, Map<String, byte[]> swaps) {
    if (mutants.isEmpty()) {
      return;
    }
    Mutater mutater = engine.get().createMutator(classes);
    for (WovenMutant mutant : mutants) {
      if (!mutant.isWoven && !mutant.isInRange) {
        swaps.put(String.valueOf(mutant.number), pitsClass(mutater, mutant));
      }
    }
  }

  /** Empty where the mutant outgrows the JVM's limits. The JVM rejects that, as not viable. */
  private static byte[] pitsClass(Mutater mutater, WovenMutant mutant) {
    try {
      return mutater.getMutation(mutant.details.getId()).getBytes();
    } catch (MethodTooLargeException | ClassTooLargeException tooLarge) {
      return new byte[0];
    }
  }

  /** Null if no form with switches passes the verifier. */
  private byte[] writeWithSwitches() {
    try {
      byte[] woven = writeWhatFits(() -> frameComputingWriter(original, classes));
      return classes.verifies(name, woven) ? woven : null;
    } catch (RuntimeException framesUnknown) {
      return null;
    }
  }

  /** No branch is added, so the compiler's frames still hold. */
  private byte[] writeWithoutSwitches() {
    return writeWhatFits(() -> new ClassWriter(ClassWriter.COMPUTE_MAXS));
  }

  private byte[] writeWhatFits(Supplier<ClassWriter> writers) {
    while (true) {
      try {
        return write(writers.get(), byMethod, depths);
      } catch (MethodTooLargeException tooLarge) {
        String method = tooLarge.getMethodName() + tooLarge.getDescriptor();
        Depth depth = depths.getOrDefault(method, Depth.SWITCHES);
        if (depth == (byMethod.containsKey(method) ? Depth.ENTRY : Depth.NONE)) {
          throw tooLarge;
        }
        depths.put(method, Depth.values()[depth.ordinal() + 1]);
      }
    }
  }

  /**
   * A method too large for all its switches gets classes that each hold a range of them. They are
   * far fewer than PIT's own, which is one for each mutant.
   */
  private void addRanges(List<WovenMutant> range, Map<String, byte[]> swaps) {
    if (range.size() < FEWEST_IN_A_RANGE) {
      return;
    }
    try {
      String method = range.get(0).methodKey();
      Map<String, Depth> limits = new HashMap<>(depths);
      limits.remove(method);
      byte[] bytes = write(frameComputingWriter(original, classes), Map.of(method, range), limits);
      if (classes.verifies(name, bytes)) {
        swaps.put(range.get(0).number + "-" + range.get(range.size() - 1).number, bytes);
        range.forEach(mutant -> mutant.isInRange = !mutant.replacements.isEmpty());
      }
    } catch (MethodTooLargeException tooLarge) {
      addRanges(range.subList(0, range.size() / 2), swaps);
      addRanges(range.subList(range.size() / 2, range.size()), swaps);
    }
  }

  static ClassWriter frameComputingWriter(byte[] original, ProjectClasses classes) {
    if (new ClassReader(original).readShort(6) < Opcodes.V1_6) {
      return new ClassWriter(ClassWriter.COMPUTE_MAXS);
    }
    ClassWriter writer =
        new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
          @Override
          protected String getCommonSuperClass(String first, String second) {
            return classes.commonSuperclass(first, second);
          }
        };
    writer.setComputeLimits(MOST_BYTES_FOR_FRAMES, MOST_STEPS_FOR_FRAMES);
    return writer;
  }

  private byte[] write(
      ClassWriter writer, Map<String, List<WovenMutant>> chosen, Map<String, Depth> limits) {
    ClassNode tree = parse(original);
    for (int i = 0; i < tree.methods.size(); i++) {
      MethodNode method = tree.methods.get(i);
      List<WovenMutant> own = chosen.getOrDefault(key(method), List.of());
      Depth depth = limits.getOrDefault(key(method), Depth.SWITCHES);
      MethodWeaver.weave(method, firstMethod + i, own, depth);
      if (method.name.equals("<clinit>") && depth != Depth.NONE) {
        MethodWeaver.bracketInitialiser(method, name, holder);
      }
      if (depth == Depth.SWITCHES || depth == Depth.PROBES) {
        MethodSize.requireFit(name, method);
      }
    }
    tree.accept(writer);
    return writer.toByteArray();
  }

  static ClassNode parse(byte[] bytes) {
    ClassNode tree = new ClassNode();
    // As PIT reads it, so that its indexes fit.
    new ClassReader(bytes).accept(tree, ClassReader.EXPAND_FRAMES);
    return tree;
  }

  private static String key(MethodNode method) {
    return method.name + method.desc;
  }
}
