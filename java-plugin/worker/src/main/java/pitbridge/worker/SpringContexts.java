package pitbridge.worker;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Spring keeps a test's context for as long as the JVM lives, and also that it failed to load. */
final class SpringContexts {
  private static final String DELEGATE =
      "org.springframework.test.context.cache.DefaultCacheAwareContextLoaderDelegate";

  private SpringContexts() {}

  /** If one cannot be closed, this throws, and the JVM ends. */
  static void closeAll() throws ReflectiveOperationException {
    try {
      Object cache = valueOf(Class.forName(DELEGATE), "defaultContextCache", null);
      Map<?, ?> contexts = (Map<?, ?>) valueOf(cache.getClass(), "contextMap", cache);
      for (Object key : new ArrayList<>(contexts.keySet())) {
        remove(cache, key);
      }
      cache.getClass().getMethod("reset").invoke(cache);
    } catch (ClassNotFoundException | NoSuchFieldException | LinkageError noKnownSpring) {
      // There is no context to close.
    }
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
