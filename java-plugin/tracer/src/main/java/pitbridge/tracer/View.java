package pitbridge.tracer;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A value as a test could write it. {@code pitbridge/model/observation.py} lists the kinds. */
final class View {
  private static final int LONGEST_TEXT = 200;
  private static final int MOST_ITEMS = 8;
  private static final Map<Class<?>, String> PRIMITIVES =
      Map.of(
          Boolean.class, "boolean",
          Character.class, "char",
          Byte.class, "byte",
          Short.class, "short",
          Integer.class, "int",
          Long.class, "long",
          Float.class, "float",
          Double.class, "double");

  final String kind;
  final String text;
  final String type;
  boolean isBoxed;
  List<View> items = List.of();

  /** For an enum constant that is an input: the names of all. */
  List<String> choices = List.of();

  View(String kind, String text, String type) {
    this.kind = kind;
    this.text = text;
    this.type = type;
  }

  static View of(Object value, boolean isPrimitive) {
    if (value == null) {
      return new View("null", "", "");
    }
    Class<?> type =
        value instanceof Enum ? ((Enum<?>) value).getDeclaringClass() : value.getClass();
    if (PRIMITIVES.containsKey(type)) {
      boolean isWhole = !(value instanceof Character && Character.isSurrogate((Character) value));
      View view =
          new View(isWhole ? PRIMITIVES.get(type) : "object", isWhole ? value.toString() : "", "");
      view.isBoxed = !isPrimitive;
      return view;
    } else if (value instanceof String && isText((String) value)) {
      return new View("string", (String) value, "");
    } else if (value instanceof Enum && isNameable(type)) {
      return new View("enum", ((Enum<?>) value).name(), type.getCanonicalName());
    } else if (value instanceof Class && isNameable((Class<?>) value)) {
      return new View("class", "", ((Class<?>) value).getCanonicalName());
    } else if (type == BigDecimal.class || type == BigInteger.class) {
      return new View("constructed", value.toString(), type.getName());
    } else if (type.getName()
        .matches("java\\.time\\.(Local.*|Duration|Period|Instant|YearMonth|OffsetDateTime)")) {
      return new View("parsed", value.toString(), type.getName());
    }
    return new View("object", "", "");
  }

  static View ofInput(Object value, boolean isPrimitive) {
    View view = of(value, isPrimitive);
    if (view.kind.equals("enum")) {
      Enum<?>[] all = ((Enum<?>) value).getDeclaringClass().getEnumConstants();
      view.choices = Arrays.stream(all).map(Enum::name).collect(toList());
    }
    return view;
  }

  /** Null unless it is short, and each of its elements can be written. */
  static View ofSequence(Object value) {
    Class<?> element = value.getClass().getComponentType();
    int size = element == null ? ((List<?>) value).size() : Array.getLength(value);
    List<View> items = new ArrayList<>();
    for (int place = 0; place < size && size <= MOST_ITEMS; place++) {
      items.add(of(element == null ? ((List<?>) value).get(place) : Array.get(value, place), true));
    }
    if (items.isEmpty()
        || !items.stream().allMatch(View::isLiteral)
        || element != null && !isNameable(element)) {
      return null;
    }
    View view =
        element == null
            ? new View("list", "", "")
            : new View("array", "", element.getCanonicalName());
    view.items = items;
    return view;
  }

  boolean isLiteral() {
    return !kind.equals("object") && !kind.equals("null");
  }

  /** Half of a surrogate pair would not survive UTF-8. */
  static boolean isText(String text) {
    return text != null
        && text.length() <= LONGEST_TEXT
        && text.codePoints().noneMatch(each -> Character.getType(each) == Character.SURROGATE);
  }

  /** A type that is not public may still be in the test's package. The compiler will tell. */
  static boolean isNameable(Class<?> type) {
    return type.getCanonicalName() != null
        && !Modifier.isPrivate(type.getModifiers())
        && !type.getName().toLowerCase(Locale.ROOT).contains("mockitomock");
  }
}
