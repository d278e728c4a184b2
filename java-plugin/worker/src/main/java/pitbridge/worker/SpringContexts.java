package pitbridge.worker;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Spring keeps a test's context for as long as the JVM lives. Tests in a new class loader get a new
 * one, which is closed after them, so that its threads, ports and database go with it.
 */
final class SpringContexts {
  private static final String DELEGATE =
      "org.springframework.test.context.cache.DefaultCacheAwareContextLoaderDelegate";

  private SpringContexts() {}

  /** Returns whether there was any. If one cannot be closed, this throws, and the JVM ends. */
  static boolean closeThoseOf(ClassLoader loader) throws ReflectiveOperationException {
    boolean hasClosed = false;
    try {
      Object cache = valueOf(Class.forName(DELEGATE), "defaultContextCache", null);
      Map<?, ?> contexts = (Map<?, ?>) valueOf(cache.getClass(), "contextMap", cache);
      for (Object key : new ArrayList<>(contexts.keySet())) {
        Class<?> testClass = (Class<?>) key.getClass().getMethod("getTestClass").invoke(key);
        if (testClass.getClassLoader() == loader) {
          remove(cache, key);
          hasClosed = true;
        }
      }
    } catch (ClassNotFoundException | NoSuchFieldException | LinkageError noKnownSpring) {
      // Nothing shows that a context was new, so no pass in it counts.
    }
    return hasClosed;
  }

  private static void remove(Object cache, Object key) throws ReflectiveOperationException {
    Method remove =
        List.of(cache.getClass().getMethods()).stream()
            .filter(each -> each.getName().equals("remove") && each.getParameterCount() == 2)
            .findFirst()
            .orElseThrow();
    remove.invoke(cache, key, null);
  }

  private static Object valueOf(Class<?> type, String name, Object owner)
      throws ReflectiveOperationException {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
