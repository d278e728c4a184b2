package pitbridge.worker;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests on the JUnit Platform, with one launcher for the worker's whole life. */
final class PlatformTests {
  private final Launcher launcher = openLauncher();
  private final List<Filter<?>> tagFilters = new ArrayList<>();
  private final List<String> includedMethods;

  PlatformTests(TestSettings settings) {
    includedMethods = settings.includedTestMethods;
    if (!settings.includedGroups.isEmpty()) {
      tagFilters.add(TagFilter.includeTags(settings.includedGroups));
    }
    if (!settings.excludedGroups.isEmpty()) {
      tagFilters.add(TagFilter.excludeTags(settings.excludedGroups));
    }
  }

  /** Returns whether the platform found anything to run in the class. */
  boolean runClass(String testClass, Results results) throws ClassNotFoundException {
    Class<?> loaded = Class.forName(testClass, false, PlatformTests.class.getClassLoader());
    // An inner class is run with the class around it.
    if (loaded.getEnclosingClass() != null && !Modifier.isStatic(loaded.getModifiers())) {
      return false;
    }
    Listener listener = new Listener(testClass, Map.of(), results);
    execute(List.of(DiscoverySelectors.selectClass(testClass)), tagFilters, listener);
    return listener.foundAny;
  }

  void run(List<TestName> tests, Results results) {
    Map<String, String> classById = new HashMap<>();
    for (TestName test : tests) {
      classById.put(test.name, test.testClass);
    }
    execute(
        Selectors.of(tests), List.of(), new Listener(tests.get(0).testClass, classById, results));
  }

  private void execute(
      List<DiscoverySelector> selectors, List<Filter<?>> filters, Listener listener) {
    launcher.execute(
        LauncherDiscoveryRequestBuilder.request()
            .selectors(selectors)
            .filters(filters.toArray(new Filter<?>[0]))
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .configurationParameter("junit.vintage.execution.parallel.enabled", "false")
            .build(),
        listener);
  }

  private static Launcher openLauncher() {
    try {
      // Outside a session, a launcher looks for engines and listeners again at every request.
      return LauncherFactory.openSession().getLauncher();
    } catch (NoSuchMethodError beforePlatform18) {
      return LauncherFactory.create();
    }
  }

  private final class Listener implements TestExecutionListener {
    private final String defaultClass;
    private final Map<String, String> classById;
    private final Results results;
    private boolean foundAny;

    Listener(String defaultClass, Map<String, String> classById, Results results) {
      this.defaultClass = defaultClass;
      this.classById = classById;
      this.results = results;
    }

    @Override
    public void executionStarted(TestIdentifier identifier) {
      if (identifier.isTest()) {
        results.started();
      }
    }

    @Override
    public void executionFinished(TestIdentifier identifier, TestExecutionResult result) {
      String id = identifier.getUniqueId();
      TestName test = new TestName(classById.getOrDefault(id, defaultClass), id);
      Throwable failure =
          result.getStatus() == TestExecutionResult.Status.FAILED
              ? result.getThrowable().orElseGet(AssertionError::new)
              : null;
      if (identifier.isTest() && isIncluded(identifier)) {
        foundAny = true;
        results.finished(test, failure);
      } else if (!identifier.isTest() && failure != null) {
        foundAny = true;
        results.addSetUpFailure(test, failure);
      }
    }

    private boolean isIncluded(TestIdentifier test) {
      return includedMethods.isEmpty()
          || test.getSource()
              .filter(MethodSource.class::isInstance)
              .map(source -> includedMethods.contains(((MethodSource) source).getMethodName()))
              .orElse(true);
    }
  }
}
