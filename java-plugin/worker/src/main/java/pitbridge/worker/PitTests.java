package pitbridge.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.pitest.classpath.ClassloaderByteArraySource;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.NullExecutionListener;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;
import org.pitest.testapi.TestUnit;
import org.pitest.util.ServiceLoader;
import pitbridge.worker.minion.CheckedTests;

/** Runs JUnit 3 and 4 and TestNG tests through PIT's test plugins, so they split as under PIT. */
final class PitTests {
  private final TestSettings settings;
  private final Map<String, Map<String, List<TestUnit>>> unitsByClass = new HashMap<>();
  private List<Configuration> frameworks;

  PitTests(TestSettings settings) {
    this.settings = settings;
  }

  void run(TestName test, boolean byName, Results results) throws ClassNotFoundException {
    Map<String, List<TestUnit>> units = unitsOf(test.testClass);
    List<String> names = new ArrayList<>(test.isWholeClass() ? units.keySet() : List.of(test.name));
    if (byName) {
      names.sort(Comparator.naturalOrder());
    }
    for (String name : names) {
      if (units.containsKey(name)) {
        results.started();
        Throwable failure = null;
        for (TestUnit unit : units.get(name)) {
          failure = failure == null ? FirstFailure.of(unit) : failure;
        }
        results.finished(new TestName(test.testClass, name), failure);
      }
    }
  }

  private Map<String, List<TestUnit>> unitsOf(String testClass) throws ClassNotFoundException {
    Map<String, List<TestUnit>> units = unitsByClass.get(testClass);
    if (units == null) {
      units = new LinkedHashMap<>();
      for (TestUnit unit : find(Class.forName(testClass, false, getClass().getClassLoader()))) {
        // The name as it will come back over the channel, which cannot carry half a surrogate pair.
        String name = new String(unit.getDescription().getName().getBytes(UTF_8), UTF_8);
        units.computeIfAbsent(name, unused -> new ArrayList<>()).add(unit);
      }
      unitsByClass.put(testClass, units);
    }
    return units;
  }

  private List<TestUnit> find(Class<?> testClass) {
    List<TestUnit> units = new ArrayList<>();
    for (Configuration framework : frameworks()) {
      if (!Modifier.isAbstract(testClass.getModifiers())) {
        units.addAll(
            framework.testUnitFinder().findTestUnits(testClass, new NullExecutionListener()));
      }
      if (!units.isEmpty()) {
        break;
      }
    }
    return units;
  }

  private List<Configuration> frameworks() {
    if (frameworks == null) {
      frameworks = new ArrayList<>();
      TestGroupConfig groups =
          new TestGroupConfig(settings.excludedGroups, settings.includedGroups);
      for (TestPluginFactory plugin :
          ServiceLoader.load(TestPluginFactory.class, getClass().getClassLoader())) {
        if (!plugin.name().equals("junit5") && !(plugin instanceof CheckedTests)) {
          frameworks.add(
              plugin.createTestFrameworkConfiguration(
                  groups,
                  ClassloaderByteArraySource.fromContext(),
                  settings.excludedRunners,
                  settings.includedTestMethods));
        }
      }
      frameworks.removeIf(framework -> framework.verifyEnvironment().isPresent());
      frameworks.sort(Comparator.comparingInt(Configuration::priority));
    }
    return frameworks;
  }
}
