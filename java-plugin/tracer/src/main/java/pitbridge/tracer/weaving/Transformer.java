package pitbridge.tracer.weaving;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides what to record in each class as it is loaded. It adds no method and no field. */
public final class Transformer implements ClassFileTransformer {
  private interface Weaver extends BiConsumer<ClassNode, MethodNode> {}

  /** A mutant's instruction that {@link pitbridge.tracer.Watch} may be asked to follow. */
  public static final class Site {
    boolean followsComparison;

    /** The name of the method that it calls, if any. */
    String callee;
  }

  private final BiFunction<String, byte[], List<Weaver>> weaversFor;
  private final Consumer<String> onSkipped;

  private Transformer(
      BiFunction<String, byte[], List<Weaver>> weaversFor, Consumer<String> onSkipped) {
    this.weaversFor = weaversFor;
    this.onSkipped = onSkipped;
  }

  public static Transformer forTriage(
      Set<String> projectClasses,
      Set<String> testClasses,
      boolean hidesVerdicts,
      Consumer<String> onSkipped) {
    return new Transformer(
        (name, bytes) -> recorders(name, bytes, projectClasses, testClasses, hidesVerdicts),
        onSkipped);
  }

  /** {@code sites} are by their mutants' numbers. */
  public static Transformer forWatching(Set<String> projectClasses, Map<Integer, Site> sites) {
    List<Weaver> watcher = List.of((type, method) -> WatchWeaver.weave(type, method, sites));
    return new Transformer(
        (name, bytes) -> projectClasses.contains(name) ? watcher : List.of(), skipped -> {});
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader == null || name == null) {
      return null;
    }
    List<Weaver> weavers = weaversFor.apply(name, bytes);
    try {
      return weavers.isEmpty() ? null : weave(bytes, weavers);
    } catch (RuntimeException unreadable) {
      onSkipped.accept(name.replace('/', '.') + " (" + unreadable.getMessage() + ")");
      return null;
    }
  }

  private static List<Weaver> recorders(
      String name,
      byte[] bytes,
      Set<String> projectClasses,
      Set<String> testClasses,
      boolean hidesVerdicts) {
    List<Weaver> weavers = new ArrayList<>();
    if (projectClasses.contains(name)) {
      weavers.add(BranchWeaver::weave);
      weavers.add(MethodWeaver::weave);
    } else if (testClasses.contains(name)) {
      weavers.add(TestWeaver::weave);
    } else if (hidesVerdicts && AssertionWeaver.CLASSES.contains(name)) {
      weavers.add(AssertionWeaver::weave);
    }
    // Searching the bytes is much cheaper than parsing every class of every library.
    String text = new String(bytes, ISO_8859_1);
    if (text.contains("java/sql/") && text.contains("execute")) {
      weavers.add(StatementWeaver::weave);
    }
    return weavers;
  }

  /** ASM 9.11 can loop for ever on a jump past the JVM's limit, so it never gets such a method. */
  private static void requireFit(ClassNode type, MethodNode method) {
    CodeSizeEvaluator size = new CodeSizeEvaluator(null);
    method.instructions.accept(size);
    if (size.getMaxSize() > 0xFFFF) {
      throw new MethodTooLargeException(type.name, method.name, method.desc, size.getMaxSize());
    }
  }

  private byte[] weave(byte[] bytes, List<Weaver> weavers) {
    Set<String> tooLarge = new HashSet<>();
    while (true) {
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, 0);
      try {
        for (MethodNode method : type.methods) {
          if (method.instructions.size() > 0 && !tooLarge.contains(method.name + method.desc)) {
            weavers.forEach(weaver -> weaver.accept(type, method));
            requireFit(type, method);
          }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
      } catch (MethodTooLargeException large) {
        if (!tooLarge.add(large.getMethodName() + large.getDescriptor())) {
          throw large;
        }
        onSkipped.accept(Code.className(type) + "." + large.getMethodName() + " (too large)");
      }
    }
  }
}
