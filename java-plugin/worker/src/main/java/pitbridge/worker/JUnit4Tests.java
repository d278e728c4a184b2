package pitbridge.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.Test;
import org.junit.internal.runners.JUnit38ClassRunner;
import org.junit.internal.runners.SuiteMethod;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;
import org.junit.runner.notification.StoppedByUserException;

/** Runs JUnit 3 and 4 classes through their own runners. */
final class JUnit4Tests implements Framework {
  private final TestSettings settings;
  private final BuildFilter build;
  private final Categories categories;

  JUnit4Tests(TestSettings settings, BuildFilter build) {
    this.settings = settings;
    this.build = build;
    this.categories = new Categories(settings.includedGroups, settings.excludedGroups);
  }

  @Override
  public boolean takes(Class<?> testClass) {
    RunWith runner = testClass.getAnnotation(RunWith.class);
    if (Modifier.isAbstract(testClass.getModifiers())) {
      // Only Surefire's provider for JUnit 4.7 and later takes such a class.
      boolean isEnclosed = runner != null && runner.value().getSimpleName().equals("Enclosed");
      return isEnclosed && settings.provider.endsWith("JUnitCoreProvider");
    }
    if (runner != null) {
      return !settings.excludedRunners.contains(runner.value().getName());
    }
    return junit.framework.Test.class.isAssignableFrom(testClass) || hasTestMethod(testClass);
  }

  @Override
  public Sharing sharingOf(Class<?> testClass) {
    return Sharing.of(testClass, false);
  }

  @Override
  public boolean run(Class<?> testClass, List<String> names, Results results)
      throws ReflectiveOperationException {
    Runner runner = Request.aClass(testClass).getRunner();
    if (runner instanceof SuiteMethod && !names.isEmpty()) {
      runner = new JUnit38ClassRunner(pruned(suiteOf(testClass), Set.copyOf(names)));
    }
    try {
      // Some runners, such as Mockito's, make their last check only when they have no filter.
      for (Filter filter : names.isEmpty() ? filtersOfTheBuild(testClass) : List.of(named(names))) {
        if (names.isEmpty() && !filter.shouldRun(runner.getDescription())) {
          return true;
        }
        filter.apply(runner);
      }
      Filter skipped = new Wanted(test -> results.skipped().contains(nameOf(test)));
      if (!results.skipped().isEmpty() && skipped.shouldRun(runner.getDescription())) {
        new Wanted(test -> !results.skipped().contains(nameOf(test))).apply(runner);
      }
    } catch (NoTestsRemainException none) {
      return true;
    }
    RunNotifier notifier = new RunNotifier();
    notifier.addListener(new Listener(results, notifier));
    try {
      runner.run(notifier);
    } catch (StoppedByUserException stopped) {
      // A test has failed, and that is all that was asked.
    }
    return true;
  }

  private static junit.framework.Test suiteOf(Class<?> testClass)
      throws ReflectiveOperationException {
    return (junit.framework.Test) testClass.getMethod("suite").invoke(null);
  }

  /** JUnit's own filter keeps all of a nested suite for the sake of one test in it. */
  private static junit.framework.Test pruned(junit.framework.Test test, Set<String> names) {
    if (test.getClass() != TestSuite.class) {
      return test;
    }
    TestSuite kept = new TestSuite(((TestSuite) test).getName());
    for (junit.framework.Test each : Collections.list(((TestSuite) test).tests())) {
      if (!(each instanceof TestCase)
          || names.contains(((TestCase) each).getName() + "(" + each.getClass().getName() + ")")) {
        kept.addTest(pruned(each, names));
      }
    }
    return kept;
  }

  private static Filter named(List<String> names) {
    Set<String> wanted = new HashSet<>(names);
    return new Wanted(test -> wanted.contains(nameOf(test)));
  }

  private List<Filter> filtersOfTheBuild(Class<?> testClass) throws ReflectiveOperationException {
    List<Filter> filters = new ArrayList<>();
    if (!categories.isEmpty()) {
      filters.add(
          (Filter)
              build
                  .categoryFilter(testClass.getClassLoader())
                  .orElse(new Wanted(categories::allow)));
    }
    if (build.filtersMethodsOf(testClass.getName())) {
      filters.add(new Wanted(test -> build.includes(classOf(test), test.getMethodName())));
    }
    if (!settings.includedMethods.isEmpty()) {
      filters.add(
          new Wanted(
              test ->
                  settings.includesMethod(
                      String.valueOf(test.getMethodName()).replaceFirst("(?s)\\[.*", ""))));
    }
    return filters;
  }

  private boolean hasTestMethod(Class<?> type) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        // Gradle does not know a class by its suite method alone.
        boolean isSuite =
            settings.isSurefire()
                && method.getName().equals("suite")
                && Modifier.isStatic(method.getModifiers())
                && method.getParameterCount() == 0;
        if (isSuite || method.isAnnotationPresent(Test.class)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The name as it will come back over the channel, which cannot carry half a surrogate pair. */
  private static String nameOf(Description test) {
    return new String(test.getDisplayName().getBytes(UTF_8), UTF_8);
  }

  private static String classOf(Description test) {
    return String.valueOf(test.getClassName());
  }

  /** Passes a group if it passes any test in it. */
  private static final class Wanted extends Filter {
    private final Predicate<Description> isWanted;

    Wanted(Predicate<Description> isWanted) {
      this.isWanted = isWanted;
    }

    @Override
    public boolean shouldRun(Description description) {
      return description.isTest()
          ? isWanted.test(description)
          : description.getChildren().stream().anyMatch(this::shouldRun);
    }

    @Override
    public String describe() {
      return "the tests that pitbridge asks for";
    }
  }

  private static final class Listener extends RunListener {
    private final Results results;
    private final RunNotifier notifier;
    private Description running;
    private final Set<Class<?>> members = new HashSet<>();

    Listener(Results results, RunNotifier notifier) {
      this.results = results;
      this.notifier = notifier;
    }

    @Override
    public void testStarted(Description description) {
      if (running == null) {
        running = description;
        if (results.wantsSharing()) {
          shareAsItsClass(description);
        }
        results.beginTest(nameOf(description));
      }
    }

    /** A suite shares whatever its members do. */
    private void shareAsItsClass(Description test) {
      try {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        Class<?> member = Class.forName(classOf(test), false, loader);
        if (members.add(member)) {
          results.shareAtLeast(Sharing.of(member, false));
        }
      } catch (ClassNotFoundException | LinkageError madeUpByItsRunner) {
        results.shareAtLeast(Sharing.SET_UP);
      }
    }

    @Override
    public void testFailure(Failure failure) {
      results.fail(failure.getException());
    }

    @Override
    public void testFinished(Description description) {
      if (description.equals(running)) {
        running = null;
        results.end();
      }
      if (results.shouldStop()) {
        notifier.pleaseStop();
      }
    }
  }
}
