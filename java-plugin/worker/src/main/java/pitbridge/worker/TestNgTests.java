package pitbridge.worker;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.testng.ITestNGListener;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.annotations.Factory;
import org.testng.annotations.Test;
import org.testng.xml.XmlSuite;

/** Runs TestNG classes. A method counts as one test, however often a provider has it called. */
final class TestNgTests implements Framework {
  private final TestSettings settings;
  private final BuildFilter build;

  TestNgTests(TestSettings settings, BuildFilter build) {
    this.settings = settings;
    this.build = build;
  }

  @Override
  public boolean takes(Class<?> testClass) {
    if (Modifier.isAbstract(testClass.getModifiers())) {
      return false;
    }
    for (Class<?> type = testClass; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (type.isAnnotationPresent(Test.class)
            || method.isAnnotationPresent(Test.class)
            || method.isAnnotationPresent(Factory.class)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public Sharing sharingOf(Class<?> testClass) {
    return Sharing.of(testClass, true);
  }

  @Override
  public boolean run(Class<?> testClass, List<String> names, Results results)
      throws ReflectiveOperationException {
    List<String> methods = names;
    if (names.isEmpty()
        && (build.filtersMethodsOf(testClass.getName()) || !settings.includedMethods.isEmpty())) {
      methods = includedMethods(testClass);
      if (methods.isEmpty()) {
        return true;
      }
    }
    List<XmlSuite> suites = new TestNgSuites(settings, this::takes).of(testClass, methods);
    if (suites.isEmpty()) {
      return true;
    }
    TestNG testng = new TestNG(false);
    if (settings.isSurefire()) {
      configureAsSurefire(testng);
    }
    testng.setVerbose(0);
    testng.setXmlSuites(suites);
    for (String name : settings.listeners) {
      Object listener =
          Class.forName(name, true, testClass.getClassLoader()).getConstructor().newInstance();
      testng.addListener((ITestNGListener) listener);
    }
    ITestNGListener listener = new Listener(results);
    testng.addListener(listener);
    testng.run();
    return true;
  }

  /** Even with no option, this makes a data provider's failure fail its test and not skip it. */
  @SuppressWarnings("deprecation")
  private static void configureAsSurefire(TestNG testng) {
    testng.configure(Map.of("-usedefaultlisteners", "false"));
  }

  private List<String> includedMethods(Class<?> testClass) {
    String owner = testClass.getName();
    return Arrays.stream(testClass.getMethods())
        .map(Method::getName)
        .distinct()
        .filter(name -> !build.filtersMethodsOf(owner) || build.includes(owner, name))
        .filter(settings::includesMethod)
        .collect(Collectors.toList());
  }

  private static final class Listener extends TestListenerAdapter {
    private final Results results;

    /** TestNG can run one method on several threads at once. */
    private int running;

    Listener(Results results) {
      this.results = results;
    }

    @Override
    public synchronized void onTestStart(ITestResult test) {
      if (running++ == 0) {
        results.beginTest(test.getMethod().getMethodName());
      }
    }

    @Override
    public synchronized void onTestSuccess(ITestResult test) {
      if (running > 0 && --running == 0) {
        results.end();
      }
    }

    @Override
    public void onTestSkipped(ITestResult test) {
      onTestSuccess(test);
    }

    @Override
    public void onTestFailedButWithinSuccessPercentage(ITestResult test) {
      onTestSuccess(test);
    }

    @Override
    public void onTestFailure(ITestResult test) {
      onConfigurationFailure(test);
      onTestSuccess(test);
    }

    @Override
    public void onConfigurationFailure(ITestResult method) {
      results.fail(method.getThrowable() == null ? new AssertionError() : method.getThrowable());
    }
  }
}
