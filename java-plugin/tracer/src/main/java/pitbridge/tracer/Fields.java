package pitbridge.tracer;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the instance fields of the project's and its tests' classes. A library's tell little. */
final class Fields {
  /** Filled before any test runs, as is the next. */
  static final Set<String> OWN_CLASSES = new HashSet<>();

  static final Set<String> TEST_CLASSES = new HashSet<>();

  private static final ClassValue<List<Field>> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return OWN_CLASSES.contains(type.getName().replace('.', '/')) ? find(type) : List.of();
        }
      };

  private Fields() {}

  static List<Field> of(Class<?> type) {
    return OF_CLASS.get(type);
  }

  static Object read(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  private static List<Field> find(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.isSynthetic()
            && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    } catch (LinkageError | SecurityException unreadable) {
      // A field's type may be an optional dependency that is absent.
      return List.of();
    }
    fields.addAll(of(type.getSuperclass()));
    return fields;
  }
}
