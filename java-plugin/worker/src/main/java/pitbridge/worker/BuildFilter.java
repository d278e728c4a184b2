package pitbridge.worker;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which tests of a class the build runs, as the build tool's own code decides it. Filters are
 * objects here, because a test framework's types exist only where the project uses it.
 */
interface BuildFilter {
  /** False if the build does not even load the class. */
  boolean mayInclude(String testClass);

  /** Whether {@link #includes} can leave out any test of the class. */
  boolean filtersMethodsOf(String testClass);

  boolean includes(String testClass, String method);

  /** For JUnit 4, where the build tool has a filter for categories. */
  Optional<Object> categoryFilter(ClassLoader loader) throws ReflectiveOperationException;

  /** For the JUnit Platform: names, tags and engines. */
  List<Object> platformFilters() throws ReflectiveOperationException;

  Map<String, String> configurationParameters() throws ReflectiveOperationException;
}
