package pitbridge.maven;

import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A configured goal's parameters, by reflection, since each version of a plugin has others. */
final class MojoFields {
  private final Object mojo;

  MojoFields(Object mojo) {
    this.mojo = mojo;
  }

  /** As JSON can hold it. Null if this version lacks the parameter. */
  Object get(String name) throws IllegalAccessException {
    Optional<Field> field = find(name);
    return field.isPresent() ? plain(field.get().get(mojo)) : null;
  }

  /** Does nothing if this version lacks the parameter. */
  void set(String name, Object value) throws IllegalAccessException {
    Optional<Field> field = find(name);
    if (field.isPresent()) {
      field.get().set(mojo, value);
    }
  }

  /** Gives the goal a logger, of whichever interface it uses, that drops everything. */
  void silence(String name) throws IllegalAccessException {
    Optional<Class<?>> type = find(name).map(Field::getType);
    if (type.isPresent() && type.get().isInterface()) {
      set(
          name,
          Proxy.newProxyInstance(
              type.get().getClassLoader(),
              new Class<?>[] {type.get()},
              (self, method, arguments) -> method.getReturnType() == boolean.class ? false : null));
    }
  }

  private Optional<Field> find(String name) {
    for (Class<?> type = mojo.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return Optional.of(field);
        }
      }
    }
    return Optional.empty();
  }

  private static Object plain(Object value) {
    if (value instanceof Object[]) {
      return plain(Arrays.asList((Object[]) value));
    }
    if (value instanceof Collection) {
      return ((Collection<?>) value).stream().map(MojoFields::plain).collect(Collectors.toList());
    }
    if (value instanceof Map) {
      Map<String, Object> pairs = new LinkedHashMap<>();
      ((Map<?, ?>) value)
          .forEach((key, each) -> pairs.put(key.toString(), each == null ? "" : plain(each)));
      return pairs;
    }
    boolean isPlain = value == null || value instanceof Boolean || value instanceof Number;
    return isPlain ? value : value.toString();
  }
}
