package pitbridge.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.testng.TestNG;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlInclude;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** Makes the TestNG suites that run one class: from the build's suite files, if it has any. */
final class TestNgSuites {
  private final TestSettings settings;
  private final Predicate<Class<?>> holdsTests;

  TestNgSuites(TestSettings settings, Predicate<Class<?>> holdsTests) {
    this.settings = settings;
    this.holdsTests = holdsTests;
  }

  /** No {@code methods} mean all that the suites name. */
  List<XmlSuite> of(Class<?> testClass, List<String> methods) throws ClassNotFoundException {
    List<XmlSuite> suites =
        settings.suiteFiles.isEmpty()
            ? plainSuite(testClass)
            : new Reader().read(settings.suiteFiles);
    return narrowed(suites, testClass, methods);
  }

  private static List<XmlSuite> plainSuite(Class<?> testClass) {
    XmlSuite suite = new XmlSuite();
    suite.setName(testClass.getName());
    XmlTest test = new XmlTest(suite);
    test.setName(testClass.getName());
    test.setXmlClasses(new ArrayList<>(List.of(new XmlClass(testClass))));
    return List.of(suite);
  }

  private List<XmlSuite> narrowed(List<XmlSuite> suites, Class<?> testClass, List<String> methods)
      throws ClassNotFoundException {
    List<XmlSuite> kept = new ArrayList<>();
    for (XmlSuite suite : suites) {
      for (XmlTest test : new ArrayList<>(suite.getTests())) {
        if (!narrow(test, testClass, methods)) {
          suite.getTests().removeIf(each -> each == test);
        }
      }
      List<XmlSuite> children = narrowed(suite.getChildSuites(), testClass, methods);
      suite.getChildSuites().removeIf(child -> children.stream().noneMatch(each -> each == child));
      if (!suite.getTests().isEmpty() || !children.isEmpty()) {
        // Parallel tests would be credited with each other's coverage.
        suite.setThreadCount(1);
        suite.getTests().forEach(test -> test.setThreadCount(1));
        kept.add(suite);
      }
    }
    return kept;
  }

  /**
   * Classes without tests stay, since they may set up the others. False if the class is not in it.
   */
  private boolean narrow(XmlTest test, Class<?> testClass, List<String> methods)
      throws ClassNotFoundException {
    List<XmlClass> all = new ArrayList<>(test.getXmlClasses());
    test.getXmlPackages().forEach(each -> all.addAll(each.getXmlClasses()));
    if (all.stream().noneMatch(each -> each.getName().equals(testClass.getName()))) {
      return false;
    }
    List<XmlClass> kept = new ArrayList<>();
    for (XmlClass each : all) {
      Class<?> type = Class.forName(each.getName(), false, testClass.getClassLoader());
      each.setClass(type);
      if (type == testClass ? keepOnly(methods, each) : !holdsTests.test(type)) {
        kept.add(each);
      }
    }
    test.setXmlPackages(new ArrayList<>());
    test.setXmlClasses(kept);
    if (!settings.includedGroups.isEmpty()) {
      test.setIncludedGroups(new ArrayList<>(settings.includedGroups));
    }
    if (!settings.excludedGroups.isEmpty()) {
      test.setExcludedGroups(new ArrayList<>(settings.excludedGroups));
    }
    return true;
  }

  /** Returns whether any method is left. */
  private static boolean keepOnly(List<String> methods, XmlClass type) {
    if (methods.isEmpty()) {
      return true;
    }
    List<XmlInclude> named = type.getIncludedMethods();
    List<XmlInclude> kept = new ArrayList<>();
    for (String method : methods) {
      if (named.isEmpty()) {
        kept.add(new XmlInclude(method));
      }
      for (XmlInclude each : named) {
        if (Pattern.matches(each.getName(), method)) {
          // One that names the method exactly may carry parameters.
          kept.add(each.getName().equals(method) ? each : new XmlInclude(method));
        }
      }
    }
    type.setIncludedMethods(kept);
    return !kept.isEmpty();
  }

  /** TestNG has moved its parser between versions, but not this way to it. */
  private static final class Reader extends TestNG {
    Reader() {
      super(false);
    }

    List<XmlSuite> read(List<String> files) {
      setVerbose(0);
      setTestSuites(files);
      initializeSuitesAndJarFile();
      return m_suites;
    }
  }
}
