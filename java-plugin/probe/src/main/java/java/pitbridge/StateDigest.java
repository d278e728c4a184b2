package java.pitbridge;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;

/**
 * A hash of all that a class's static fields lead to. It is the same in every JVM and class loader
 * for the same contents, and no code of the project runs to take it.
 *
 * <p>Each value adds a hash of itself and of the path to it, so the order of a hash map's entries
 * does not matter, and fields that were never set add nothing.
 */
public final class StateDigest {
  /** The nearest objects come first, so a larger structure's size is still seen. */
  private static final int MOST_OBJECTS = 20_000;

  private final ArrayDeque<Step> pending = new ArrayDeque<>();
  private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Class<?> holder;
  private long sum;

  private static final class Step {
    final Object value;
    final Shape shape;
    final long path;

    Step(Object value, Shape shape, long path) {
      this.value = value;
      this.shape = shape;
      this.path = path;
    }
  }

  private StateDigest(Class<?> holder) {
    this.holder = holder;
  }

  /** Without an initialiser, a class's final fields are constants, and its digest starts at 0. */
  public static long ofStaticFields(Class<?> type, boolean hasInitialiser) {
    StateDigest digest = new StateDigest(type);
    try {
      for (Field field : Shape.staticFields(type)) {
        if (hasInitialiser || !Modifier.isFinal(field.getModifiers())) {
          digest.addField(field, null, 0);
        }
      }
      while (!digest.pending.isEmpty()) {
        digest.open(digest.pending.poll());
      }
      return digest.sum;
    } catch (ReflectiveOperationException | RuntimeException changedMeanwhile) {
      // What cannot be read counts as changed.
      return System.nanoTime();
    }
  }

  /** Of the default locale and time zone, and the system properties. */
  public static long ofJvmDefaults() {
    long sum = Locale.getDefault().toString().hashCode();
    sum = mix(sum, Locale.getDefault(Locale.Category.FORMAT).toString().hashCode());
    TimeZone zone = chosenTimeZone();
    if (zone != null && !zone.getID().equals(System.getProperty("user.timezone"))) {
      sum = mix(sum, zone.getID().hashCode());
    }
    for (Map.Entry<Object, Object> each : System.getProperties().entrySet()) {
      // The JDK sets this one itself, when the time zone is first asked for.
      if (each.getValue() instanceof String && !"user.timezone".equals(each.getKey())) {
        sum += mix(each.getKey().hashCode(), each.getValue().hashCode());
      }
    }
    return sum;
  }

  /** Null until something has asked for it. Asking would fix it before a test can choose it. */
  public static TimeZone chosenTimeZone() {
    try {
      return (TimeZone) Shape.DEFAULT_TIME_ZONE.get(null);
    } catch (IllegalAccessException closed) {
      throw new IllegalStateException(closed);
    }
  }

  private void addField(Field field, Object owner, long path) throws IllegalAccessException {
    Object value = field.get(owner);
    if (!field.getType().isPrimitive() || !isZero(value)) {
      add(value, mix(path, field.getName().hashCode()));
    }
  }

  private static boolean isZero(Object primitive) {
    if (primitive instanceof Number) {
      return ((Number) primitive).doubleValue() == 0;
    }
    return primitive.equals(false) || primitive.equals('\0');
  }

  private void add(Object value, long path) {
    if (value == null) {
      return;
    }
    if (value instanceof String) {
      sum += mix(path, value.hashCode());
      return;
    }
    Shape shape = Shape.of(value.getClass());
    sum += mix(path, shape.shallowHash(value));
    // An enum constant's fields belong to its own class, wherever else it is held.
    boolean isForeign = value instanceof Enum && !holder.isInstance(value);
    if (shape.hasContents() && !isForeign && visited.size() < MOST_OBJECTS && visited.add(value)) {
      pending.add(new Step(value, shape, path));
    }
  }

  private void open(Step step) throws ReflectiveOperationException {
    Object value = step.value;
    switch (step.shape.kind) {
      case ARRAY:
        addElements(value, step.path);
        break;
      case HASH_MAP:
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          Object key = entry.getKey();
          long path = mix(step.path, key == null ? 0 : Shape.of(key.getClass()).shallowHash(key));
          add(key, path);
          add(entry.getValue(), path + 1);
        }
        break;
      case REFERENCE:
        add(((Reference<?>) value).get(), mix(step.path, 1));
        break;
      case THREAD_LOCAL:
        add(Shape.valueInThisThread((ThreadLocal<?>) value), mix(step.path, 1));
        break;
      default:
        for (Field field : step.shape.fields) {
          addField(field, value, step.path);
        }
    }
  }

  private void addElements(Object array, long path) {
    if (array instanceof Object[]) {
      Object[] elements = (Object[]) array;
      for (int i = 0; i < elements.length; i++) {
        add(elements[i], mix(path, i));
      }
    } else {
      sum += mix(path, Arrays.deepHashCode(new Object[] {array}) + 31L * Array.getLength(array));
    }
  }

  private static long mix(long path, long value) {
    long mixed = (path * 0x9E3779B97F4A7C15L + value + 1) * 0xBF58476D1CE4E5B9L;
    return mixed ^ mixed >>> 31;
  }
}
