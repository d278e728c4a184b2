package pitbridge.worker;

import java.util.Collection;
import java.util.Optional;

/**
 * Kotest 5 searches the class path twice for each request, which takes a second or more. A warm
 * worker makes the same searches once, and switches off each that finds nothing.
 */
final class KotestScans {
  private KotestScans() {}

  static void skipFruitless() {
    Optional<Class<?>> scanner =
        Reflection.firstClass(
            ClassLoader.getSystemClassLoader(), "io.kotest.engine.config.ClassgraphKt");
    if (scanner.isEmpty()) {
      return;
    }
    try {
      Object graph = scanner.get().getMethod("classgraph").invoke(null);
      try (var scan = (AutoCloseable) graph.getClass().getMethod("scan").invoke(graph)) {
        skipIfNone(scan, "getClassesWithAnnotation", "annotation.AutoScan", "autoscan");
        skipIfNone(scan, "getSubclasses", "config.AbstractProjectConfig", "config");
      }
    } catch (Exception | LinkageError otherVersion) {
      // Kotest then goes on searching, which only costs time.
    }
  }

  private static void skipIfNone(Object scan, String query, String type, String setting)
      throws ReflectiveOperationException {
    // This throws in a version that has the type in another package.
    String name = Class.forName("io.kotest.core." + type).getName();
    Object found = scan.getClass().getMethod(query, String.class).invoke(scan, name);
    if (((Collection<?>) found).isEmpty()) {
      System.setProperty("kotest.framework.classpath.scanning." + setting + ".disable", "true");
    }
  }
}
