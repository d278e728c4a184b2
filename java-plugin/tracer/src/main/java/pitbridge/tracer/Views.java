package pitbridge.tracer;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What a test can see of its objects through their public methods, by the Java expression that
 * gives each value, such as {@code cart.getItems().size()}. The nearest values come first.
 */
final class Views {
  private static final int MOST_VIEWS = 400;
  private static final int DEEPEST = 2;
  private static final int MOST_ELEMENTS = 3;
  private static final int LARGEST_MAP = 100;

  /** Methods without parameters whose names say that they change something, or tell nothing. */
  private static final Pattern NO_VIEW =
      Pattern.compile(
          "(next|previous|poll|pop|remove|take|read|skip|close|clone|hashCode|getClass|reset|clear"
              + "|start|stop|run|call|flush|delete|create|open|await|join|save|send|execute|get(And|Next)"
              + "|(in|de)crement|advance|consume|shut|init|destroy|unlock|lock|try|set|add|append)([A-Z].*)?"
              + "|.*([iI]terator|[sS]tream|Reader|Writer|Channel)");

  private static final Pattern GETTER = Pattern.compile("(get|is|has)[A-Z].*|size|length");

  private static final ClassValue<List<Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Arrays.stream(type.getMethods())
              .filter(each -> each.getParameterCount() == 0 && each.getReturnType() != void.class)
              .filter(each -> !Modifier.isStatic(each.getModifiers()) && !each.isBridge())
              .filter(each -> !each.isAnnotationPresent(Deprecated.class))
              .filter(
                  each ->
                      !NO_VIEW.matcher(each.getName()).matches()
                          && !each.getName().equals("toString"))
              .filter(each -> isOwn(type) || GETTER.matcher(each.getName()).matches())
              .filter(Method::trySetAccessible)
              // Getters first, in case one of the others does change the object.
              .sorted(
                  comparing((Method each) -> !GETTER.matcher(each.getName()).matches())
                      .thenComparing(Method::getName))
              .collect(toList());
        }
      };

  private final List<Seen> roots = new ArrayList<>();
  private final Queue<Seen> waiting = new ArrayDeque<>();
  private final Map<String, View> views = new LinkedHashMap<>();

  private static final class Seen {
    String path;
    Object value;

    /** As the compiler knows it, which decides the methods that a test can call. */
    Type type;

    boolean isPrimitive;
    int depth;

    Class<?> rawType() {
      Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
      return raw instanceof Class ? (Class<?>) raw : Object.class;
    }
  }

  void addRoot(String name, Object value, Class<?> type, boolean isPrimitive) {
    roots.add(seen(name, value, type, isPrimitive, 0));
  }

  Map<String, View> read() {
    waiting.addAll(roots);
    while (!waiting.isEmpty() && views.size() < MOST_VIEWS) {
      Seen next = waiting.remove();
      try {
        read(next);
      } catch (RuntimeException | LinkageError | ReflectiveOperationException unreadable) {
        // What was read of it so far stands.
      }
    }
    return views;
  }

  private void read(Seen seen) throws ReflectiveOperationException {
    View view = View.of(seen.value, seen.isPrimitive);
    views.put(seen.path, view);
    if (!view.kind.equals("object") || seen.value instanceof String) {
      return;
    }
    boolean isVariable = seen.depth == 0 && !seen.path.isEmpty();
    for (Seen root : isVariable ? List.<Seen>of() : roots) {
      if (root.value == seen.value && !root.path.isEmpty()) {
        views.put(seen.path, new View("same", root.path, ""));
        return;
      }
    }
    if (Mocks.isMock(seen.value)) {
      views.putAll(isVariable ? Mocks.callsOf(seen.path, seen.value) : Map.of());
    } else if (!readContainer(seen) && seen.depth < DEEPEST) {
      readObject(seen);
    }
  }

  private boolean readContainer(Seen seen) {
    Class<?> type = seen.rawType();
    Object value = seen.value;
    Type element =
        seen.type instanceof ParameterizedType
            ? ((ParameterizedType) seen.type).getActualTypeArguments()[0]
            : Object.class;
    boolean isList = List.class.isAssignableFrom(type);
    if (type.isArray() || isList) {
      int size = isList ? ((List<?>) value).size() : Array.getLength(value);
      Optional.ofNullable(View.ofSequence(value)).ifPresent(whole -> views.put(seen.path, whole));
      follow(seen, isList ? ".size()" : ".length", size, int.class);
      for (int place = 0; place < Math.min(size, MOST_ELEMENTS) && seen.depth < DEEPEST; place++) {
        if (isList) {
          follow(seen, ".get(" + place + ")", ((List<?>) value).get(place), element);
        } else {
          follow(seen, "[" + place + "]", Array.get(value, place), type.getComponentType());
        }
      }
    } else if (Collection.class.isAssignableFrom(type)) {
      follow(seen, ".size()", ((Collection<?>) value).size(), int.class);
    } else if (Map.class.isAssignableFrom(type)) {
      follow(seen, ".size()", ((Map<?, ?>) value).size(), int.class);
      readEntries(seen, (Map<?, ?>) value);
    } else if (type == Optional.class) {
      follow(seen, ".isPresent()", ((Optional<?>) value).isPresent(), boolean.class);
      ((Optional<?>) value).ifPresent(held -> follow(seen, ".get()", held, element));
    } else {
      return false;
    }
    return !isOwn(type);
  }

  /** Only keys that need no escaping, in their own order, since a hash table's may vary. */
  private void readEntries(Seen seen, Map<?, ?> map) {
    Map<String, Object> entries = new TreeMap<>();
    for (Map.Entry<?, ?> entry : map.size() <= LARGEST_MAP ? map.entrySet() : Map.of().entrySet()) {
      if (entry.getKey() instanceof String && ((String) entry.getKey()).matches("[\\w-]{1,30}")) {
        entries.put((String) entry.getKey(), entry.getValue());
      }
    }
    entries.entrySet().stream()
        .limit(MOST_ELEMENTS)
        .forEach(
            each -> follow(seen, ".get(\"" + each.getKey() + "\")", each.getValue(), Object.class));
  }

  private void readObject(Seen seen) throws ReflectiveOperationException {
    Class<?> type = seen.value.getClass();
    boolean isText =
        seen.value instanceof CharSequence
            || type == java.io.StringWriter.class
            || type == java.io.ByteArrayOutputStream.class;
    // The JDK's other objects, such as files and clocks, tell of the machine.
    if (isOwn(type) || isOwn(seen.rawType()) || seen.value instanceof java.text.ParsePosition) {
      for (Method method : METHODS.get(seen.rawType())) {
        call(seen, method);
      }
    }
    if (isText || isOwn(type.getMethod("toString").getDeclaringClass())) {
      follow(seen, ".toString()", seen.value.toString(), String.class);
    }
  }

  private void call(Seen seen, Method method) {
    try {
      follow(
          seen,
          "." + method.getName() + "()",
          method.invoke(seen.value),
          method.getGenericReturnType());
    } catch (ReflectiveOperationException failed) {
      views.put(seen.path + "." + method.getName() + "()", new View("failure", "", ""));
    }
  }

  private void follow(Seen from, String step, Object value, Type type) {
    boolean isPrimitive = type instanceof Class && ((Class<?>) type).isPrimitive();
    waiting.add(seen(from.path + step, value, type, isPrimitive, from.depth + 1));
  }

  private static Seen seen(String path, Object value, Type type, boolean isPrimitive, int depth) {
    Seen seen = new Seen();
    seen.path = path;
    seen.value = value;
    seen.type = type;
    seen.isPrimitive = isPrimitive;
    seen.depth = depth;
    return seen;
  }

  private static boolean isOwn(Class<?> type) {
    return Fields.OWN_CLASSES.contains(type.getName().replace('.', '/'));
  }
}
