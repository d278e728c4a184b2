package pitbridge.worker;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Hands each test class of a trial to the framework that takes it. */
final class Tests {
  private final TestSettings settings;
  private final BuildFilter filter;
  private final List<Framework> frameworks = new ArrayList<>();

  Tests(TestSettings settings) throws IOException, ReflectiveOperationException {
    this.settings = settings;
    filter = settings.newFilter();
    for (String name : settings.frameworks) {
      if (name.equals("platform")) {
        frameworks.add(new PlatformTests(settings, filter));
      } else if (name.equals("testng")) {
        frameworks.add(new TestNgTests(settings, filter));
      } else {
        frameworks.add(new JUnit4Tests(settings, filter));
      }
    }
  }

  void run(Trial trial, ClassLoader loader, Results results) {
    if (runsAsOneRequest(trial)) {
      results.beginClass(trial.parts.get(0).testClass);
      guarded(results, () -> runTogether(trial.parts, loader, results));
    } else {
      for (Trial.Part part : trial.parts) {
        if (!results.shouldStop()) {
          results.beginClass(part.testClass);
          guarded(results, () -> runPart(part, loader, results));
        }
      }
    }
    if (trial.endsSession) {
      guarded(results, () -> frameworks.forEach(Framework::endSession));
    }
    results.endClass();
  }

  /** The build gives the Platform all classes at once, and listeners and extensions can tell. */
  private boolean runsAsOneRequest(Trial trial) {
    return settings.isClean
        && settings.frameworks.equals(List.of("platform"))
        && trial.parts.stream().allMatch(part -> part.names.isEmpty());
  }

  private void runTogether(List<Trial.Part> parts, ClassLoader loader, Results results)
      throws ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    for (Trial.Part part : parts) {
      classes.add(Class.forName(part.testClass, false, loader));
    }
    ((PlatformTests) frameworks.get(0)).runTogether(classes, results);
  }

  private void runPart(Trial.Part part, ClassLoader loader, Results results) throws Exception {
    if (!mayInclude(part.testClass)) {
      return;
    }
    Class<?> testClass = Class.forName(part.testClass, false, loader);
    for (Framework framework : frameworks) {
      if (framework.takes(testClass) && framework.run(testClass, part.names, results)) {
        if (results.wantsSharing()) {
          // No new class loader reaches a test from a dependency, and no probe sees its fields.
          boolean isForeign = !settings.code.classes.contains(part.testClass);
          results.shareAtLeast(isForeign ? Sharing.CONTEXT : framework.sharingOf(testClass));
        }
        return;
      }
    }
  }

  /** An inner class runs with the class around it. */
  private boolean mayInclude(String testClass) {
    return filter.mayInclude(testClass)
        || settings.code.classes.stream()
            .anyMatch(each -> each.startsWith(testClass + "$") && filter.mayInclude(each));
  }

  private static void guarded(Results results, Step step) {
    try {
      step.run();
    } catch (OutOfMemoryError exhausted) {
      throw exhausted;
    } catch (Throwable failure) {
      results.fail(failure);
    }
  }
}
