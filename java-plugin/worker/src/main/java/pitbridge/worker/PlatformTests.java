package pitbridge.worker;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests on the JUnit Platform, with one launcher for many trials. */
final class PlatformTests implements Framework {
  static final String JUPITER = "[engine:junit-jupiter]";

  private static final int FIRST_CHUNK = 3;

  private static final ClassValue<Sharing> SHARING =
      new ClassValue<>() {
        @Override
        protected Sharing computeValue(Class<?> testClass) {
          return Sharing.of(testClass, false);
        }
      };

  private Launcher launcher;
  private AutoCloseable session;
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
    // Its listeners may prepare something that the tests need.
    openSession();
    if (!needsLauncher
        && results.mayCallDirectly()
        && PlainMethods.run(testClass, names, results)) {
      return true;
    }
    discoverOnceMore(testClass);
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

  void runTogether(List<Class<?>> classes, Results results) {
    openSession();
    classes.forEach(this::discoverOnceMore);
    List<String> names = classes.stream().map(Class::getName).collect(Collectors.toList());
    execute(
        names.stream().map(DiscoverySelectors::selectClass).collect(Collectors.toList()),
        new PlatformListener(results, false, Set.copyOf(names)),
        results.skipped());
  }

  @Override
  public void endSession() {
    AutoCloseable ending = session;
    launcher = null;
    session = null;
    try {
      if (ending != null) {
        ending.close();
      }
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** A JUnit 4 runner makes its cases during discovery, with the project's code. */
  private void discoverOnceMore(Class<?> testClass) {
    if (discoversTwice && hasRunner(testClass)) {
      launcher.discover(
          LauncherDiscoveryRequestBuilder.request()
              .selectors(DiscoverySelectors.selectClass(testClass))
              .build());
    }
  }

  private static boolean sharesNothing(Class<?> testClass, List<String> names) {
    String start = JUPITER + "/[class:" + testClass.getName() + "]/[method:";
    return names.stream().allMatch(name -> name.startsWith(start))
        && SHARING.get(testClass) == Sharing.NOTHING;
  }

  private boolean launch(Class<?> testClass, List<String> names, Results results) {
    // By name, as the build does, so that a framework such as Quarkus can load the class itself.
    PlatformListener listener = new PlatformListener(results, !names.isEmpty(), Set.of());
    execute(
        names.isEmpty()
            ? List.of(DiscoverySelectors.selectClass(testClass.getName()))
            : Selectors.of(names),
        listener,
        results.skipped());
    return listener.foundAny;
  }

  private void execute(
      List<? extends DiscoverySelector> selectors, PlatformListener listener, Set<String> skipped) {
    List<Filter<?>> all = new ArrayList<>(filters);
    if (!skipped.isEmpty()) {
      all.add((PostDiscoveryFilter) test -> FilterResult.includedIf(!isAmong(test, skipped)));
    }
    launcher.execute(
        LauncherDiscoveryRequestBuilder.request()
            .selectors(selectors)
            .filters(all.toArray(new Filter<?>[0]))
            .configurationParameters(parameters)
            .build(),
        listener);
  }

  private static boolean isAmong(TestDescriptor test, Set<String> names) {
    return names.contains(test.getUniqueId().toString())
        || test.getParent().map(group -> isAmong(group, names)).orElse(false);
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

  /** Inside a trial, since the session's listeners may run the project's code. */
  private void openSession() {
    if (launcher != null) {
      return;
    }
    try {
      // Outside a session, a launcher looks for engines and listeners again at every request.
      var opened = LauncherFactory.openSession();
      launcher = opened.getLauncher();
      session = opened;
    } catch (NoSuchMethodError beforePlatform18) {
      launcher = LauncherFactory.create();
    }
  }
}
