package pitbridge.worker;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests on the JUnit Platform, with one launcher for the worker's whole life. */
final class PlatformTests implements Framework {
  private static final String JUPITER = "[engine:junit-jupiter]";
  private static final String VINTAGE = "[engine:junit-vintage]";

  /** The vintage engine makes up a failing test when it is asked for a name that has varied. */
  private static final String NO_SUCH_TEST = "[test:initializationError(";

  private static final int FIRST_CHUNK = 3;

  private static final ClassValue<Sharing> SHARING =
      new ClassValue<>() {
        @Override
        protected Sharing computeValue(Class<?> testClass) {
          return Sharing.of(testClass, false);
        }
      };

  private final Launcher launcher = openLauncher();
  private final List<Filter<?>> filters = new ArrayList<>();

  private final Map<String, String> parameters;

  /** Surefire asks the Platform whether a class has tests, and then again to run them. */
  private final boolean discoversTwice;

  private final boolean needsLauncher;

  PlatformTests(TestSettings settings, BuildFilter build)
      throws IOException, ReflectiveOperationException {
    discoversTwice = settings.isSurefire();
    build.platformFilters().forEach(each -> filters.add((Filter<?>) each));
    if (!settings.isSurefire()) {
      addFilter(settings.includedGroups, TagFilter::includeTags);
      addFilter(settings.excludedGroups, TagFilter::excludeTags);
      addFilter(settings.includedEngines, EngineFilter::includeEngines);
      addFilter(settings.excludedEngines, EngineFilter::excludeEngines);
    }
    if (!settings.includedMethods.isEmpty()) {
      filters.add((PostDiscoveryFilter) test -> isIncluded(test, settings));
    }
    parameters = new HashMap<>(build.configurationParameters());
    parameters.put("junit.jupiter.execution.parallel.enabled", "false");
    parameters.put("junit.vintage.execution.parallel.enabled", "false");
    PlatformSettings platform = new PlatformSettings(parameters);
    Sharing.keepsInstancesByDefault = platform.keepsInstances();
    needsLauncher = platform.reachesEveryTest();
  }

  private void addFilter(List<String> names, Function<List<String>, Filter<?>> filter) {
    if (!names.isEmpty()) {
      filters.add(filter.apply(names));
    }
  }

  @Override
  public boolean takes(Class<?> testClass) {
    // An inner class is run with the class around it.
    return Modifier.isStatic(testClass.getModifiers()) || testClass.getEnclosingClass() == null;
  }

  @Override
  public Sharing sharingOf(Class<?> testClass) {
    return SHARING.get(testClass);
  }

  @Override
  public boolean run(Class<?> testClass, List<String> names, Results results) {
    if (!names.isEmpty() && !names.get(0).startsWith("[engine:")) {
      return false;
    }
    if (!needsLauncher
        && results.mayCallDirectly()
        && PlainMethods.run(testClass, names, results)) {
      return true;
    }
    if (discoversTwice && hasRunner(testClass)) {
      // A JUnit 4 runner makes its cases during discovery, with the project's code.
      launcher.discover(
          LauncherDiscoveryRequestBuilder.request()
              .selectors(DiscoverySelectors.selectClass(testClass))
              .build());
    }
    // The launcher cannot be stopped, so tests that share nothing go to it a few at a time.
    boolean splits =
        results.stopsAtFailure() && names.size() > FIRST_CHUNK && sharesNothing(testClass, names);
    boolean foundAny = false;
    int start = 0;
    do {
      int end = splits ? Math.min(names.size(), FIRST_CHUNK + 3 * start) : names.size();
      foundAny |= launch(testClass, names.subList(start, end), results);
      start = end;
    } while (start < names.size() && !results.shouldStop());
    return foundAny;
  }

  private static boolean sharesNothing(Class<?> testClass, List<String> names) {
    String start = JUPITER + "/[class:" + testClass.getName() + "]/[method:";
    return names.stream().allMatch(name -> name.startsWith(start))
        && SHARING.get(testClass) == Sharing.NOTHING;
  }

  private boolean launch(Class<?> testClass, List<String> names, Results results) {
    // By name, as the build does, so that a framework such as Quarkus can load the class itself.
    Listener listener = new Listener(results, !names.isEmpty());
    launcher.execute(
        LauncherDiscoveryRequestBuilder.request()
            .selectors(
                names.isEmpty()
                    ? List.of(DiscoverySelectors.selectClass(testClass.getName()))
                    : Selectors.of(names))
            .filters(filters.toArray(new Filter<?>[0]))
            .configurationParameters(parameters)
            .build(),
        listener);
    return listener.foundAny;
  }

  private static boolean hasRunner(Class<?> testClass) {
    return Arrays.stream(testClass.getAnnotations())
        .anyMatch(each -> each.annotationType().getName().equals("org.junit.runner.RunWith"));
  }

  private static FilterResult isIncluded(TestDescriptor test, TestSettings settings) {
    TestSource source = test.getSource().orElse(null);
    return FilterResult.includedIf(
        !(source instanceof MethodSource)
            || settings.includesMethod(((MethodSource) source).getMethodName()));
  }

  private static Launcher openLauncher() {
    try {
      // Outside a session, a launcher looks for engines and listeners again at every request.
      return LauncherFactory.openSession().getLauncher();
    } catch (NoSuchMethodError beforePlatform18) {
      return LauncherFactory.create();
    }
  }

  private static final class Listener implements TestExecutionListener {
    private final Results results;
    private final boolean isByName;
    private boolean foundAny;

    /** The test that is running. Some engines, such as Spock, report tests inside it. */
    private String test;

    Listener(Results results, boolean isByName) {
      this.results = results;
      this.isByName = isByName;
    }

    @Override
    public void executionStarted(TestIdentifier identifier) {
      String id = identifier.getUniqueId();
      if (isMadeUp(identifier)) {
        return;
      }
      foundAny |= identifier.getParentId().isPresent();
      if (test == null && identifier.isTest()) {
        test = id;
        if (!id.startsWith(JUPITER) && !id.startsWith(VINTAGE)) {
          results.shareAtLeast(Sharing.SET_UP);
        }
        results.beginTest(id);
      } else if (isGroup(identifier)) {
        results.beginGroup(id, results.wantsSharing() ? sharingOf(identifier) : Sharing.NOTHING);
      } else if (results.wantsSharing()
          && identifier.getSource().orElse(null) instanceof ClassSource) {
        // A suite shares whatever its members do.
        results.shareAtLeast(sharingOf(identifier));
      }
    }

    @Override
    public void executionSkipped(TestIdentifier identifier, String reason) {
      foundAny = true;
    }

    @Override
    public void executionFinished(TestIdentifier identifier, TestExecutionResult result) {
      if (isMadeUp(identifier)) {
        return;
      }
      if (result.getStatus() == TestExecutionResult.Status.FAILED) {
        results.fail(result.getThrowable().orElseGet(AssertionError::new));
      }
      if (identifier.getUniqueId().equals(test)) {
        test = null;
        results.end();
      } else if (isGroup(identifier)) {
        results.end();
      }
    }

    private boolean isMadeUp(TestIdentifier identifier) {
      return isByName && identifier.getUniqueId().contains(NO_SUCH_TEST);
    }

    /** Only Jupiter says exactly when a group inside a class starts and ends. */
    private static boolean isGroup(TestIdentifier identifier) {
      String id = identifier.getUniqueId();
      return id.startsWith(JUPITER)
          && !identifier.isTest()
          && id.indexOf("]/[") != id.lastIndexOf("]/[");
    }

    private static Sharing sharingOf(TestIdentifier group) {
      TestSource source = group.getSource().orElse(null);
      if (source instanceof ClassSource) {
        return Sharing.of(((ClassSource) source).getJavaClass(), false);
      }
      // Dynamic tests can share any object that their factory made.
      if (group.getUniqueId().contains("[test-factory:")) {
        return Sharing.STEPS;
      }
      try {
        return Sharing.ofCases(((MethodSource) source).getJavaMethod());
      } catch (NoSuchMethodError | RuntimeException beforePlatform17) {
        return Sharing.SET_UP;
      }
    }
  }
}
