package pitbridge.worker;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Applies a test task's {@code filter} with Gradle's own classes, which the tests never see. */
final class GradleFilter implements BuildFilter {
  private static final String TESTING = "org.gradle.api.internal.tasks.testing.";

  private final ClassLoader loader;

  /** Null if the task has no patterns. */
  private final Object matcher;

  GradleFilter(List<String> included, List<String> excluded, List<String> jars)
      throws IOException, ReflectiveOperationException {
    URL[] urls = new URL[jars.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = Path.of(jars.get(i)).toUri().toURL();
    }
    loader = new URLClassLoader(urls, new OnlyJUnit());
    boolean hasPatterns = !included.isEmpty() || !excluded.isEmpty();
    matcher =
        hasPatterns ? matcher(new LinkedHashSet<>(included), new LinkedHashSet<>(excluded)) : null;
  }

  @Override
  public boolean mayInclude(String testClass) {
    return matcher == null || (boolean) Reflection.call(matcher, "mayIncludeClass", testClass);
  }

  @Override
  public boolean filtersMethodsOf(String testClass) {
    return matcher != null && !includes(testClass, null);
  }

  @Override
  public boolean includes(String testClass, String method) {
    return (boolean) Reflection.call(matcher, "matchesTest", testClass, method);
  }

  @Override
  public Optional<Object> categoryFilter(ClassLoader tests) {
    return Optional.empty();
  }

  @Override
  public List<Object> platformFilters() throws ReflectiveOperationException {
    List<Object> filters = new ArrayList<>();
    if (matcher != null) {
      String platform = TESTING + "junitplatform.";
      Class<?> type =
          Reflection.firstClass(
                  loader,
                  platform + "filters.ClassMethodNameFilter",
                  platform + "JUnitPlatformTestDefinitionProcessor$ClassMethodNameFilter",
                  platform + "JUnitPlatformTestClassProcessor$ClassMethodNameFilter")
              .orElseThrow(
                  () -> new ClassNotFoundException("Gradle's filter for the JUnit Platform"));
      filters.add(Reflection.create(type, matcher));
    }
    return filters;
  }

  @Override
  public Map<String, String> configurationParameters() {
    return Map.of();
  }

  private Object matcher(Set<String> included, Set<String> excluded)
      throws ReflectiveOperationException {
    Class<?> type = loader.loadClass(TESTING + "filter.TestSelectionMatcher");
    Optional<Class<?>> patterns = Reflection.firstClass(loader, TESTING + "filter.TestFilterSpec");
    if (patterns.isEmpty()) {
      // Before Gradle 8.
      return type.getConstructor(Collection.class, Collection.class, Collection.class)
          .newInstance(included, excluded, Set.of());
    }
    return type.getConstructor(patterns.get())
        .newInstance(
            patterns
                .get()
                .getConstructor(Set.class, Set.class, Set.class)
                .newInstance(included, excluded, Set.of()));
  }

  /** Gradle must not get the project's version of a library, which may even be what is mutated. */
  private static final class OnlyJUnit extends ClassLoader {
    OnlyJUnit() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!name.startsWith("org.junit.")) {
        throw new ClassNotFoundException(name);
      }
      return getSystemClassLoader().loadClass(name);
    }
  }
}
