package pitbridge.pit.weaving;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.util.Textifier;
import org.objectweb.asm.util.TraceMethodVisitor;

/** Digests of a class that change with what it does, but not with its lines or lambda numbers. */
public final class ClassRecord {
  private static final Pattern LAMBDA = Pattern.compile("(lambda\\$[\\w$]*\\$)(\\d+)");
  private static final int CLASS_CONSTANT = 7;

  public final String name;

  /** In the order of the class file. Empty unless the class is woven. */
  public final List<Method> methods = new ArrayList<>();

  /** Of a woven class, all but the code of its methods. Of any other, everything. */
  private final String digest;

  /** A framework can find an annotated class that no code names. */
  private final boolean annotated;

  private final TreeSet<String> references = new TreeSet<>();

  /** One method of a woven class. */
  public static final class Method {
    String name;
    String descriptor;
    String stableName;
    String digest;
    boolean writesStatic;
  }

  /** Empty for bytes that are no class, as in a test's deliberately broken resource. */
  public static Optional<ClassRecord> of(byte[] bytes, Set<String> wovenClasses) {
    try {
      return Optional.of(new ClassRecord(new ClassReader(bytes), wovenClasses));
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      return Optional.empty();
    }
  }

  private ClassRecord(ClassReader reader, Set<String> wovenClasses) {
    name = reader.getClassName().replace('/', '.');
    ClassWriter writer = new ClassWriter(0);
    int withoutPlaces = ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES;
    if (wovenClasses.contains(name)) {
      ClassNode tree = new ClassNode();
      reader.accept(tree, withoutPlaces);
      recordMethods(tree.methods);
      tree.methods.removeIf(method -> LAMBDA.matcher(method.name).matches());
      tree.methods.forEach(ClassRecord::dropCode);
      tree.accept(writer);
    } else {
      reader.accept(writer, withoutPlaces);
      findReferences(reader);
    }
    byte[] stripped = writer.toByteArray();
    digest = digestOf(stripped);
    annotated = new String(stripped, ISO_8859_1).contains("RuntimeVisibleAnnotations");
  }

  private void recordMethods(List<MethodNode> nodes) {
    Map<String, String> stableNames = renumberLambdas(nodes);
    for (MethodNode node : nodes) {
      Textifier text = new Textifier();
      node.accept(new TraceMethodVisitor(text));
      String code =
          LAMBDA
              .matcher(text.getText().toString())
              .replaceAll(
                  found ->
                      Matcher.quoteReplacement(
                          stableNames.getOrDefault(found.group(), found.group())));
      Method method = new Method();
      method.name = node.name;
      method.descriptor = node.desc;
      method.stableName = stableNames.getOrDefault(node.name, node.name);
      method.digest = digestOf(code.getBytes(UTF_8));
      method.writesStatic =
          Arrays.stream(node.instructions.toArray())
              .anyMatch(each -> each.getOpcode() == Opcodes.PUTSTATIC);
      methods.add(method);
    }
  }

  /** javac numbers lambdas through the whole class. Here each method's start from 0. */
  private static Map<String, String> renumberLambdas(List<MethodNode> nodes) {
    Map<String, String> stableNames = new HashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    nodes.stream()
        .map(node -> LAMBDA.matcher(node.name))
        .filter(Matcher::matches)
        .sorted(Comparator.comparingLong(found -> Long.parseLong(found.group(2))))
        .forEach(
            found ->
                stableNames.put(
                    found.group(),
                    found.group(1) + (counts.merge(found.group(1), 1, Integer::sum) - 1)));
    return stableNames;
  }

  private static void dropCode(MethodNode method) {
    method.instructions.clear();
    method.tryCatchBlocks.clear();
  }

  private void findReferences(ClassReader reader) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      if (offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT) {
        references.add(reader.readUTF8(offset, buffer).replace('/', '.'));
      }
    }
    references.removeIf(each -> each.startsWith("java."));
  }

  private static String digestOf(byte[] bytes) {
    return Long.toHexString(UUID.nameUUIDFromBytes(bytes).getLeastSignificantBits());
  }
}
