package pitbridge.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.Test;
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
  private final Categories categories;

  JUnit4Tests(TestSettings settings) {
    this.settings = settings;
    this.categories = new Categories(settings.includedGroups, settings.excludedGroups);
  }

  @Override
  public boolean takes(Class<?> testClass) {
    if (Modifier.isAbstract(testClass.getModifiers())) {
      return false;
    }
    RunWith runner = testClass.getAnnotation(RunWith.class);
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
  public boolean run(Class<?> testClass, List<String> names, Results results) {
    Runner runner = Request.aClass(testClass).getRunner();
    // Some runners, such as Mockito's, make their last check only when they have no filter.
    if (!names.isEmpty() || !categories.isEmpty() || !settings.includedTestMethods.isEmpty()) {
      try {
        new Wanted(new HashSet<>(names)).apply(runner);
      } catch (NoTestsRemainException none) {
        return true;
      }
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

  private static boolean hasTestMethod(Class<?> type) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        boolean isSuite =
            method.getName().equals("suite")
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

  private final class Wanted extends Filter {
    private final Set<String> names;

    Wanted(Set<String> names) {
      this.names = names;
    }

    @Override
    public boolean shouldRun(Description description) {
      if (!description.isTest()) {
        return description.getChildren().stream().anyMatch(this::shouldRun);
      }
      if (!names.isEmpty()) {
        return names.contains(nameOf(description));
      }
      List<String> methods = settings.includedTestMethods;
      String method = String.valueOf(description.getMethodName()).replaceFirst("(?s)\\[.*", "");
      return (methods.isEmpty() || methods.contains(method)) && categories.allow(description);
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

    Listener(Results results, RunNotifier notifier) {
      this.results = results;
      this.notifier = notifier;
    }

    @Override
    public void testStarted(Description description) {
      if (running == null) {
        running = description;
        results.beginTest(nameOf(description));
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
