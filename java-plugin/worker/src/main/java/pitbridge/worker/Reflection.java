package pitbridge.worker;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reaches into a build tool's classes, whose places and signatures change between versions. */
final class Reflection {
  private Reflection() {}

  static Optional<Class<?>> firstClass(ClassLoader loader, String... names) {
    for (String name : names) {
      try {
        return Optional.of(Class.forName(name, false, loader));
      } catch (ClassNotFoundException notInThisVersion) {
        // The next name may be.
      }
    }
    return Optional.empty();
  }

  /** By the constructor with the most parameters, among those whose every type has a value. */
  static Object create(Class<?> type, Function<Class<?>, Optional<Object>> valueOf)
      throws ReflectiveOperationException {
    Constructor<?> constructor =
        Arrays.stream(type.getDeclaredConstructors())
            .filter(
                each ->
                    Arrays.stream(each.getParameterTypes())
                        .map(valueOf)
                        .allMatch(Optional::isPresent))
            .max(Comparator.comparingInt(Constructor::getParameterCount))
            .orElseThrow(() -> new NoSuchMethodException("a known constructor of " + type));
    constructor.setAccessible(true);
    return constructor.newInstance(
        Arrays.stream(constructor.getParameterTypes()).map(valueOf).map(Optional::get).toArray());
  }

  /** By the constructor that takes the most of {@code values}. */
  static Object create(Class<?> type, Object... values) throws ReflectiveOperationException {
    return create(
        type,
        wanted ->
            wanted == int.class
                ? Optional.of(0)
                : Arrays.stream(values).filter(wanted::isInstance).findFirst());
  }

  static Object field(Object owner, Predicate<Field> isWanted) throws ReflectiveOperationException {
    Field field =
        Arrays.stream(owner.getClass().getDeclaredFields())
            .filter(isWanted)
            .findFirst()
            .orElseThrow(() -> new NoSuchFieldException("a known field of " + owner.getClass()));
    field.setAccessible(true);
    return field.get(owner);
  }

  /** Calls the public method of this name that takes these arguments. */
  static Object call(Object owner, String name, Object... arguments) {
    try {
      for (Method method : owner.getClass().getMethods()) {
        if (method.getName().equals(name) && takes(method, arguments)) {
          return method.invoke(owner, arguments);
        }
      }
      throw new NoSuchMethodException(name + " of " + owner.getClass());
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("The build's test filter fails", failure);
    }
  }

  private static boolean takes(Method method, Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    boolean fits = types.length == arguments.length;
    for (int i = 0; fits && i < types.length; i++) {
      fits = arguments[i] == null ? types[i] == String.class : types[i].isInstance(arguments[i]);
    }
    return fits;
  }
}
