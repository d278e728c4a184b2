package pitbridge.tracer;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Objects as flat lists of values by path, such as {@code this.items[0].price}, so that two runs
 * can be compared value by value. The nearest values come first.
 */
final class State {
  private static final int MOST_VALUES_OF_A_ROOT = 150;
  private static final int MOST_ELEMENTS = 50;

  /** A library's objects soon lead into its own workings. */
  private static final int DEEPEST_IN_A_LIBRARY = 1;

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> each = type; !Leaves.isOfTheJdk(each); each = each.getSuperclass()) {
            Arrays.stream(each.getDeclaredFields())
                .filter(field -> !field.isSynthetic() && field.trySetAccessible())
                .forEach(fields::add);
          }
          return fields;
        }
      };

  final Map<String, String> values = new LinkedHashMap<>();

  /** Nothing was left out or could not be read. */
  boolean isWhole = true;

  /** Reading ended early, so a path that is missing here may still exist. */
  boolean isCut;

  private final Queue<Part> waiting = new ArrayDeque<>();

  private static final class Part {
    final String path;
    final Object value;
    final int depth;

    /** Null for a root. */
    final Part holder;

    Part(String path, Object value, int depth, Part holder) {
      this.path = path;
      this.value = value;
      this.depth = depth;
      this.holder = holder;
    }

    /**
     * Only a cycle is cut short. An object that is merely shared is read at each of its paths,
     * since the other run may have two equal objects there.
     */
    boolean closesCycle() {
      Part outer = holder;
      while (outer != null && outer.value != value) {
        outer = outer.holder;
      }
      return outer != null;
    }
  }

  static List<String> briefly(Object... each) {
    List<String> texts = new ArrayList<>();
    for (Object value : each) {
      texts.add(Leaves.text(value).orElseGet(() -> Leaves.kind(value)));
    }
    return texts;
  }

  void add(String root, Object value) {
    waiting.add(new Part(root, value, 0, null));
    readWaiting();
  }

  void addStatics(Class<?> type) {
    try {
      for (Field field : FIELDS.get(type)) {
        if (Modifier.isStatic(field.getModifiers()) && field.getDeclaringClass() == type) {
          // Loggers and other libraries' objects are no state of the project's.
          waiting.add(
              new Part(
                  "static." + field.getName(),
                  Fields.read(field, null),
                  DEEPEST_IN_A_LIBRARY + 1,
                  null));
        }
      }
    } catch (LinkageError failedInitialiser) {
      cutIf(true);
    }
    readWaiting();
  }

  private void readWaiting() {
    for (int count = 0; count < MOST_VALUES_OF_A_ROOT && !waiting.isEmpty(); count++) {
      try {
        read(waiting.remove());
      } catch (RuntimeException | LinkageError unreadable) {
        cutIf(true);
      }
    }
    cutIf(!waiting.isEmpty());
    waiting.clear();
  }

  private void cutIf(boolean lacksValues) {
    isCut |= lacksValues;
    isWhole &= !lacksValues;
  }

  private void read(Part part) {
    Optional<String> leaf = Leaves.text(part.value);
    values.put(part.path, leaf.orElseGet(() -> Leaves.kind(part.value)));
    if (leaf.isEmpty() && !part.closesCycle()) {
      open(part);
    }
  }

  private void open(Part part) {
    Object value = part.value;
    Class<?> type = value.getClass();
    if (type.isArray()) {
      cutIf(Array.getLength(value) > MOST_ELEMENTS);
      for (int place = 0; place < Math.min(Array.getLength(value), MOST_ELEMENTS); place++) {
        follow(part, "[" + place + "]", Array.get(value, place));
      }
    } else if (value instanceof Optional) {
      ((Optional<?>) value).ifPresent(held -> follow(part, ".get()", held));
    } else if (value instanceof AtomicReference) {
      follow(part, ".get()", ((AtomicReference<?>) value).get());
    } else if (Leaves.isContainer(value)) {
      openContainer(part);
    } else if (Leaves.isOfTheJdk(type) || Leaves.isGenerated(type)) {
      isWhole = false;
    } else if (Fields.OWN_CLASSES.contains(type.getName().replace('.', '/'))
        || part.depth <= DEEPEST_IN_A_LIBRARY) {
      for (Field field : FIELDS.get(type)) {
        if (!Modifier.isStatic(field.getModifiers())) {
          follow(part, "." + field.getName(), Fields.read(field, value));
        }
      }
    } else {
      isWhole = false;
    }
  }

  private void openContainer(Part part) {
    boolean isMap = part.value instanceof Map;
    Collection<?> elements =
        isMap ? ((Map<?, ?>) part.value).entrySet() : (Collection<?>) part.value;
    cutIf(elements.size() > MOST_ELEMENTS);
    int place = 0;
    for (Object element : elements) {
      if (place == MOST_ELEMENTS) {
        break;
      } else if (isMap) {
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) element;
        String key = Leaves.text(entry.getKey()).orElse("entry " + place);
        follow(part, "[" + key + "]", entry.getValue());
      } else {
        follow(part, "[" + place + "]", element);
      }
      place++;
    }
  }

  private void follow(Part from, String step, Object value) {
    waiting.add(new Part(from.path + step, value, from.depth + 1, from));
  }
}
