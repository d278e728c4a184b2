package pitbridge.tracer;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Describes a value in a few words. It calls none of the project's methods, not even {@code
 * toString}, since that could change what the test sees.
 */
final class Values {
  private static final int LONGEST = 160;
  private static final int MOST_PARTS = 8;
  private static final int DEEPEST = 2;

  /** The JDK's other classes may wrap the project's, or print an address. */
  private static final Set<String> PRINTABLE =
      Set.of(
          "java.io.File",
          "java.lang.Boolean",
          "java.net.URI",
          "java.util.Currency",
          "java.util.Locale",
          "java.util.UUID");

  private static final Set<String> PLAIN_CONTAINERS =
      Set.of(
          "ArrayDeque",
          "ArrayList",
          "Arrays$ArrayList",
          "EnumMap",
          "HashMap",
          "HashSet",
          "LinkedHashMap",
          "LinkedHashSet",
          "LinkedList",
          "TreeMap",
          "TreeSet");

  private Values() {}

  static String describe(Object value) {
    try {
      return shortened(describe(value, 0));
    } catch (RuntimeException changedMeanwhile) {
      return nameOf(value.getClass());
    }
  }

  /** Without the package, and without the numbers that name a lambda or a mock in one JVM only. */
  static String nameOf(Class<?> type) {
    String name = type.getTypeName();
    for (String generated : new String[] {"$$", "$MockitoMock$"}) {
      name = name.contains(generated) ? name.substring(0, name.indexOf(generated)) : name;
    }
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private static String describe(Object value, int depth) {
    if (value == null) {
      return "null";
    }
    Class<?> type = value.getClass();
    if (value instanceof String || value instanceof StringBuilder || value instanceof Character) {
      return quoted(value instanceof Character ? value.toString() : (CharSequence) value);
    } else if (value instanceof Enum) {
      return ((Enum<?>) value).name();
    } else if (value instanceof Class) {
      return nameOf((Class<?>) value);
    } else if (isPrintable(value)) {
      return value.toString();
    }
    return depth == DEEPEST ? nameOf(type) : describeParts(value, depth + 1);
  }

  private static String describeParts(Object value, int depth) {
    Class<?> type = value.getClass();
    Function<Object, String> part = each -> describe(each, depth);
    if (value instanceof Optional) {
      return joined("Optional[", ((Optional<?>) value).stream().iterator(), part, "]");
    } else if (type.isArray()) {
      Iterator<Integer> indexes = IntStream.range(0, Array.getLength(value)).iterator();
      return joined("[", indexes, index -> part.apply(Array.get(value, index)), "]");
    } else if (isPlainContainer(type) && value instanceof Collection) {
      return joined("[", ((Collection<?>) value).iterator(), part, "]");
    } else if (isPlainContainer(type) && value instanceof Map) {
      return joined(
          "{",
          ((Map<?, ?>) value).entrySet().iterator(),
          entry -> part.apply(entry.getKey()) + "=" + part.apply(entry.getValue()),
          "}");
    } else if (Fields.of(type).isEmpty()) {
      return nameOf(type);
    }
    return joined(
        nameOf(type) + "(",
        Fields.of(type).iterator(),
        field -> field.getName() + "=" + part.apply(Fields.read(field, value)),
        ")");
  }

  private static <T> String joined(
      String open, Iterator<T> parts, Function<? super T, String> describer, String close) {
    StringBuilder text = new StringBuilder(open);
    for (int i = 0; i < MOST_PARTS && text.length() < LONGEST && parts.hasNext(); i++) {
      text.append(i == 0 ? "" : ", ").append(describer.apply(parts.next()));
    }
    return text + (parts.hasNext() ? ", ..." : "") + close;
  }

  private static boolean isPrintable(Object value) {
    String name = value.getClass().getName();
    return PRINTABLE.contains(name)
        || value.getClass().getClassLoader() == null
            && (value instanceof Number || value.getClass().getPackageName().equals("java.time"));
  }

  private static boolean isPlainContainer(Class<?> type) {
    String name = nameOf(type);
    return type.getPackageName().equals("java.util")
        && (PLAIN_CONTAINERS.contains(name)
            || name.startsWith("ImmutableCollections$")
            || name.startsWith("Collections$Empty")
            || name.startsWith("Collections$Singleton"));
  }

  private static String quoted(CharSequence text) {
    return '"' + shortened(text).replace("\n", "\\n").replace("\r", "\\r") + '"';
  }

  private static String shortened(CharSequence text) {
    return text.length() <= LONGEST ? text.toString() : text.subSequence(0, LONGEST) + "...";
  }
}
