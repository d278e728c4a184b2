package pitbridge.pit.weaving;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.util.Textifier;
import org.objectweb.asm.util.TraceMethodVisitor;

/**
 * What reuse and the rules need to know of a class. Its digests change with what it does, but not
 * with its lines or lambda numbers.
 */
public final class ClassRecord {
  private static final Pattern LAMBDA = Pattern.compile("(lambda\\$[\\w$]*\\$)(\\d+)");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$./]+");
  private static final Set<String> CALLED_BY_NAME =
      Set.of(
          "<init>", "readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace");
  private static final int UTF8_CONSTANT = 1;

  public final String name;

  /** In the order of the class file. */
  public final List<Method> methods = new ArrayList<>();

  final transient byte[] bytes;

  /** Of all but the code of its methods. */
  public final String digest;

  /** Of all that reflection can read, which takes in private methods too. */
  private final String reflectedDigest;

  /** Of the same as {@link #digest}, without the plain methods. */
  private final String frameDigest;

  /**
   * The methods that only a call or reflection can notice, by name and descriptor. Each has the
   * rest of its declaration, which for a static one begins with that word.
   */
  private final Map<String, String> plainMethods = new TreeMap<>();

  /** For a class among the tests: of everything. */
  private String codeDigest;

  private final List<String> supertypes = new ArrayList<>();
  private final boolean isEnum;
  private final boolean hasStaticFields;

  /** A framework can find an annotated class that no code names. */
  private final boolean annotated;

  /** For a class among the tests: the others that it names, in code, annotations or text. */
  private final Set<String> references = new TreeSet<>();

  /** For a class among the tests: its annotations and those of its members, and their classes. */
  private final Set<String> marks = new TreeSet<>();

  /** One method of the class. */
  public static final class Method {
    String name;
    String descriptor;
    String stableName;
    String digest;

    /** The classes whose static fields it reads or writes. */
    final Set<String> statics = new TreeSet<>();

    /** The classes whose instance fields it reads or writes. */
    final Set<String> fields = new TreeSet<>();
  }

  /** Empty for bytes that are no class, as in a test's deliberately broken resource. */
  public static Optional<ClassRecord> of(byte[] bytes, boolean isTest) {
    try {
      return Optional.of(new ClassRecord(bytes, isTest));
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      return Optional.empty();
    }
  }

  private ClassRecord(byte[] bytes, boolean isTest) {
    this.bytes = bytes;
    ClassNode tree = new ClassNode();
    new ClassReader(bytes).accept(tree, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    addParameterNames(tree);
    name = dotted(tree.name);
    isEnum = (tree.access & Opcodes.ACC_ENUM) != 0;
    hasStaticFields = tree.fields.stream().anyMatch(ClassRecord::isStaticVariable);
    Optional.ofNullable(tree.superName).ifPresent(each -> supertypes.add(dotted(each)));
    tree.interfaces.forEach(each -> supertypes.add(dotted(each)));
    recordMethods(tree.methods, isTest);
    if (isTest) {
      codeDigest = digestOf(written(tree));
      marks.addAll(Marks.of(tree));
    }
    tree.methods.removeIf(method -> LAMBDA.matcher(method.name).matches());
    tree.methods.forEach(ClassRecord::dropCode);
    // The compiler lists a library's nested class here as soon as any method's code names it.
    tree.innerClasses.removeIf(each -> !each.name.startsWith(tree.name));
    reflectedDigest = digestOf(written(tree));
    tree.methods.removeIf(ClassRecord::isDetail);
    byte[] outline = written(tree);
    digest = digestOf(outline);
    annotated = new String(outline, ISO_8859_1).contains("RuntimeVisibleAnnotations");
    for (MethodNode method : List.copyOf(tree.methods)) {
      if ((tree.access & Opcodes.ACC_INTERFACE) == 0 && isPlain(method)) {
        String declaration =
            Modifier.toString(method.access & Modifier.STATIC)
                + method.access
                + method.signature
                + method.exceptions;
        plainMethods.put(method.name + method.desc, declaration);
        tree.methods.remove(method);
      }
    }
    frameDigest = digestOf(written(tree));
  }

  /** ASM skips them with the debugging information, but reflection reads them. */
  private void addParameterNames(ClassNode tree) {
    ClassNode declared = new ClassNode();
    new ClassReader(bytes).accept(declared, ClassReader.SKIP_CODE);
    for (int i = 0; i < tree.methods.size(); i++) {
      tree.methods.get(i).parameters = declared.methods.get(i).parameters;
    }
  }

  private static boolean isPlain(MethodNode method) {
    return method.visibleAnnotations == null
        && method.visibleParameterAnnotations == null
        && (method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0
        && !method.name.equals("<clinit>")
        && !CALLED_BY_NAME.contains(method.name);
  }

  /** {@code known} maps each way to name a class to the classes that it can mean. */
  public void findReferences(Map<String, List<String>> known) {
    ClassReader reader = new ClassReader(bytes);
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      if (offset > 0 && reader.readByte(offset - 1) == UTF8_CONSTANT) {
        String text = new String(bytes, offset + 2, reader.readUnsignedShort(offset), UTF_8);
        for (Matcher words = WORD.matcher(text); words.find(); ) {
          String word = dotted(words.group());
          references.addAll(known.getOrDefault(word, List.of()));
          // In a descriptor, a class's name follows an L, and that any number of primitive types.
          references.addAll(known.getOrDefault(word.substring(word.indexOf('L') + 1), List.of()));
        }
      }
    }
  }

  /** Only the class's own code can call it, and that code has digests of its own. */
  private static boolean isDetail(MethodNode method) {
    boolean isPrivate = (method.access & Opcodes.ACC_PRIVATE) != 0;
    return isPrivate && method.visibleAnnotations == null && !CALLED_BY_NAME.contains(method.name);
  }

  private static boolean isStaticVariable(FieldNode field) {
    boolean isConstant = field.value != null && (field.access & Opcodes.ACC_FINAL) != 0;
    return (field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == Opcodes.ACC_STATIC
        && !isConstant;
  }

  private void recordMethods(List<MethodNode> nodes, boolean isTest) {
    Map<String, String> stableNames = renumberLambdas(nodes);
    for (MethodNode node : nodes) {
      Method method = new Method();
      method.name = node.name;
      if (!isTest) {
        method.descriptor = node.desc;
        method.stableName = stableNames.getOrDefault(node.name, node.name);
        method.digest = digestOf(codeOf(node, stableNames).getBytes(UTF_8));
      }
      for (AbstractInsnNode each : node.instructions) {
        if (each instanceof FieldInsnNode && !((FieldInsnNode) each).owner.startsWith("java/")) {
          boolean isStatic = each.getOpcode() <= Opcodes.PUTSTATIC;
          (isStatic ? method.statics : method.fields).add(dotted(((FieldInsnNode) each).owner));
        }
      }
      methods.add(method);
    }
  }

  private static String codeOf(MethodNode node, Map<String, String> stableNames) {
    Textifier text = new Textifier();
    node.accept(new TraceMethodVisitor(text));
    return LAMBDA
        .matcher(text.getText().toString())
        .replaceAll(
            found ->
                Matcher.quoteReplacement(stableNames.getOrDefault(found.group(), found.group())));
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

  private static byte[] written(ClassNode tree) {
    ClassWriter writer = new ClassWriter(0);
    tree.accept(writer);
    return writer.toByteArray();
  }

  private static String dotted(String internalName) {
    return internalName.replace('/', '.');
  }

  private static String digestOf(byte[] bytes) {
    return Long.toHexString(UUID.nameUUIDFromBytes(bytes).getLeastSignificantBits());
  }
}
