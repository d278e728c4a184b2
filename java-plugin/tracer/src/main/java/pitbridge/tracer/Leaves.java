package pitbridge.tracer;

import java.io.ByteArrayOutputStream;
import java.io.CharArrayWriter;
import java.io.File;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.ParsePosition;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;

/** Words for the values of a {@link State}. */
final class Leaves {
  private static final int LONGEST = 1000;

  private static final List<Class<?>> PRINTED_AS_THEY_ARE =
      List.of(
          Number.class,
          Boolean.class,
          AtomicBoolean.class,
          BitSet.class,
          Charset.class,
          Currency.class,
          Date.class,
          File.class,
          Locale.class,
          ParsePosition.class,
          Path.class,
          Pattern.class,
          URI.class,
          URL.class,
          UUID.class);

  private static final List<Class<?>> TEXTS =
      List.of(CharSequence.class, StringWriter.class, CharArrayWriter.class);

  private Leaves() {}

  /** Empty for an object that has parts, or whose contents cannot be read. */
  static Optional<String> text(Object value) {
    if (value == null) {
      return Optional.of("null");
    } else if (value instanceof Enum) {
      return Optional.of(((Enum<?>) value).name());
    } else if (value instanceof Throwable) {
      String message = ((Throwable) value).getMessage();
      return Optional.of(
          Values.nameOf(value.getClass()) + "(" + (message == null ? "" : quoted(message)) + ")");
    }
    return isOfTheJdk(value.getClass())
        ? Optional.ofNullable(ofJdkObject(value))
        : Optional.empty();
  }

  /** For an object without a {@link #text}. */
  static String kind(Object value) {
    if (value.getClass().isArray()) {
      return sized("an array", Array.getLength(value));
    } else if (value instanceof Optional) {
      return ((Optional<?>) value).isPresent() ? "a present Optional" : "an empty Optional";
    } else if (isContainer(value) && value instanceof Map) {
      return sized("a map", ((Map<?, ?>) value).size());
    } else if (isContainer(value)) {
      String noun = value instanceof List ? "list" : value instanceof Set ? "set" : "collection";
      return sized("a " + noun, ((Collection<?>) value).size());
    } else if (value.getClass().getName().contains("$$Lambda")) {
      return "a lambda";
    }
    String name = Proxy.isProxyClass(value.getClass()) ? "proxy" : Values.nameOf(value.getClass());
    return ("AEIOU".indexOf(name.charAt(0)) < 0 ? "a " : "an ") + name;
  }

  /** Another maker's may load its elements when it is read, as Hibernate's do. */
  static boolean isContainer(Object value) {
    Class<?> type = value.getClass();
    while (!isOfTheJdk(type) && !isGenerated(type)) {
      type = type.getSuperclass();
    }
    return (Map.class.isAssignableFrom(type) || Collection.class.isAssignableFrom(type))
        && isOfTheJdk(type)
        && !type.getSimpleName().startsWith("Abstract");
  }

  static boolean isOfTheJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader == ClassLoader.getPlatformClassLoader();
  }

  static boolean isGenerated(Class<?> type) {
    String name = type.getName();
    return Proxy.isProxyClass(type) || name.contains("$$") || name.contains("$MockitoMock$");
  }

  private static String ofJdkObject(Object value) {
    if (value instanceof Character) {
      return "'" + escaped(value.toString()) + "'";
    } else if (TEXTS.stream().anyMatch(type -> type.isInstance(value))) {
      return quoted(value.toString());
    } else if (value instanceof ByteArrayOutputStream) {
      return quoted(((ByteArrayOutputStream) value).toString(StandardCharsets.ISO_8859_1));
    } else if (value instanceof Class) {
      return Values.nameOf((Class<?>) value) + ".class";
    } else if (value instanceof Calendar) {
      // Reading a calendar makes it work out its fields, so a copy is read.
      return ((Calendar) ((Calendar) value).clone()).toInstant().toString();
    } else if (value instanceof TimeZone) {
      return ((TimeZone) value).getID();
    } else if (value instanceof ReentrantLock) {
      return ((ReentrantLock) value).isLocked() ? "locked" : "unlocked";
    } else if (PRINTED_AS_THEY_ARE.stream().anyMatch(type -> type.isInstance(value))
        || value.getClass().getPackageName().equals("java.time")) {
      return cut(value.toString());
    }
    return null;
  }

  private static String sized(String noun, int size) {
    return size == 0 ? noun.replaceFirst("\\w+", "an empty") : noun + " of " + size;
  }

  private static String quoted(String text) {
    return '"' + escaped(cut(text)).replace("\"", "\\\"") + '"';
  }

  /** The hash tells apart two texts that differ only in what is cut off. */
  private static String cut(String text) {
    return text.length() <= LONGEST ? text : text.substring(0, LONGEST) + "…" + text.hashCode();
  }

  /** As in a literal of Java. Half of a surrogate pair would not survive UTF-8. */
  private static String escaped(String text) {
    StringBuilder spelt = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              int named = "\\\n\r\t".indexOf(point);
              if (named >= 0) {
                spelt.append('\\').append("\\nrt".charAt(named));
              } else if (Character.getType(point) == Character.SURROGATE || point < ' ') {
                spelt.append(String.format(Locale.ROOT, "\\u%04x", point));
              } else {
                spelt.appendCodePoint(point);
              }
            });
    return spelt.toString();
  }
}
