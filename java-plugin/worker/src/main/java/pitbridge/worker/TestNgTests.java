package pitbridge.worker;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.testng.ITestNGListener;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.annotations.Factory;
import org.testng.annotations.Test;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlInclude;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** Runs TestNG classes. A method counts as one test, however often a provider has it called. */
final class TestNgTests implements Framework {
  private final TestSettings settings;

  TestNgTests(TestSettings settings) {
    this.settings = settings;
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
  public boolean run(Class<?> testClass, List<String> names, Results results) {
    XmlSuite suite = new XmlSuite();
    suite.setName(testClass.getName());
    XmlTest test = new XmlTest(suite);
    test.setName(testClass.getName());
    test.setIncludedGroups(new ArrayList<>(settings.includedGroups));
    test.setExcludedGroups(new ArrayList<>(settings.excludedGroups));
    XmlClass wanted = new XmlClass(testClass);
    for (String method : names.isEmpty() ? settings.includedTestMethods : names) {
      wanted.getIncludedMethods().add(new XmlInclude(method));
    }
    test.setXmlClasses(new ArrayList<>(List.of(wanted)));
    TestNG testng = new TestNG(false);
    testng.setVerbose(0);
    testng.setXmlSuites(new ArrayList<>(List.of(suite)));
    ITestNGListener listener = new Listener(results);
    testng.addListener(listener);
    testng.run();
    return true;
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
