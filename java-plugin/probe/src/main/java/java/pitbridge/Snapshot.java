package java.pitbridge;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The contents of all objects that a class's static fields lead to. Restoring writes them back into
 * the same objects, so whatever else refers to those stays right, and no code of the project runs.
 */
public final class Snapshot {
  private static final int MOST_OBJECTS = 100_000;
  private static final int BYTES_OF_AN_OBJECT = 80;
  private static final int BYTES_OF_A_VALUE = 8;

  /** Snapshots live as long as the JVM, so together they get only a small part of its heap. */
  private static long room = Math.min(Runtime.getRuntime().maxMemory() / 16, 128 << 20);

  private final List<Contents> all = new ArrayList<>();

  private Snapshot() {}

  /**
   * Null if it is too large or cannot be read. It shares what is unchanged with {@code earlier}.
   */
  public static Snapshot of(Class<?> type, Snapshot earlier) {
    Map<Object, Contents> known = new IdentityHashMap<>();
    if (earlier != null) {
      earlier.all.forEach(each -> known.put(each.owner, each));
    }
    Snapshot snapshot = new Snapshot();
    Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    ArrayDeque<Object> pending = new ArrayDeque<>(List.of(type));
    long bytes = 0;
    try {
      while (!pending.isEmpty()) {
        Object owner = pending.poll();
        int length = owner.getClass().isArray() ? Array.getLength(owner) : 1;
        if (found.size() > MOST_OBJECTS || bytes + (long) length * BYTES_OF_A_VALUE > room) {
          return null;
        }
        Contents now = new Contents(owner);
        Contents before = known.get(owner);
        boolean isSame = before != null && now.isSameAs(before);
        snapshot.all.add(isSame ? before : now);
        bytes += isSame ? BYTES_OF_A_VALUE : now.bytes();
        for (Object value : now.references()) {
          // An enum constant's fields belong to its own class, wherever else it is held.
          boolean isForeign = value instanceof Enum && !type.isInstance(value);
          if (value != null
              && !isForeign
              && Shape.of(value.getClass()).isSaved
              && found.add(value)) {
            pending.add(value);
          }
        }
      }
    } catch (ReflectiveOperationException | RuntimeException unreadable) {
      return null;
    }
    room -= bytes;
    return snapshot;
  }

  /** How a class without an initialiser starts. */
  public static Snapshot ofUnsetFields(Class<?> type) {
    Field[] fields = Shape.staticFields(type);
    Object[] values = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      values[i] = Array.get(Array.newInstance(fields[i].getType(), 1), 0);
    }
    Snapshot snapshot = new Snapshot();
    snapshot.all.add(new Contents(type, fields, values));
    return snapshot;
  }

  public void restore() throws IllegalAccessException {
    for (Contents each : all) {
      each.restore();
    }
  }

  /** Of one object, or of a class's static fields. */
  private static final class Contents {
    final Object owner;

    /** Null for an array. */
    private final Field[] fields;

    /** A copy of the array; or the fields' values, and then what the object holds besides. */
    private final Object values;

    Contents(Object owner, Field[] fields, Object values) {
      this.owner = owner;
      this.fields = fields;
      this.values = values;
    }

    Contents(Object owner) throws ReflectiveOperationException {
      this.owner = owner;
      if (owner.getClass().isArray()) {
        fields = null;
        values = Array.newInstance(owner.getClass().getComponentType(), Array.getLength(owner));
        System.arraycopy(owner, 0, values, 0, Array.getLength(owner));
        return;
      }
      fields =
          owner instanceof Class
              ? Shape.staticFields((Class<?>) owner)
              : Shape.of(owner.getClass()).savedFields();
      Object[] read = new Object[fields.length + 1];
      for (int i = 0; i < fields.length; i++) {
        read[i] = fields[i].get(owner);
      }
      if (owner instanceof ThreadLocal && Thread.currentThread() == Recorder.testThread) {
        read[fields.length] = Shape.valueInThisThread((ThreadLocal<?>) owner);
      } else if (owner instanceof Reference) {
        // It cannot be set again, so it is kept from being cleared.
        read[fields.length] = ((Reference<?>) owner).get();
      }
      values = read;
    }

    Object[] references() {
      return values instanceof Object[] ? (Object[]) values : new Object[0];
    }

    long bytes() {
      return BYTES_OF_AN_OBJECT + (long) BYTES_OF_A_VALUE * Array.getLength(values);
    }

    boolean isSameAs(Contents other) {
      if (!(values instanceof Object[])) {
        return Objects.deepEquals(values, other.values);
      }
      Object[] own = references();
      Object[] others = other.references();
      for (int i = 0; i < own.length; i++) {
        boolean isBoxed = fields != null && i < fields.length && fields[i].getType().isPrimitive();
        if (own[i] != others[i] && !(isBoxed && own[i].equals(others[i]))) {
          return false;
        }
      }
      return true;
    }

    @SuppressWarnings("unchecked")
    void restore() throws IllegalAccessException {
      if (fields == null) {
        System.arraycopy(values, 0, owner, 0, Array.getLength(owner));
        return;
      }
      Object[] saved = references();
      for (int i = 0; i < fields.length; i++) {
        if (!Modifier.isFinal(fields[i].getModifiers())) {
          fields[i].set(owner, saved[i]);
        }
      }
      if (owner instanceof ThreadLocal && saved[fields.length] == null) {
        ((ThreadLocal<?>) owner).remove();
      } else if (owner instanceof ThreadLocal) {
        ((ThreadLocal<Object>) owner).set(saved[fields.length]);
      }
    }
  }
}
