package pitbridge.worker.minion;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.help.PitHelpError;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.NullExecutionListener;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;
import org.pitest.testapi.TestSuiteFinder;
import org.pitest.testapi.TestUnit;
import org.pitest.testapi.TestUnitFinder;
import org.pitest.util.ServiceLoader;

/** A test plugin for PIT's own JVMs: the other plugins' tests, each as a {@link CheckedTest}. */
public final class CheckedTests implements TestPluginFactory {
  @Override
  public Configuration createTestFrameworkConfiguration(
      TestGroupConfig groups,
      ClassByteArraySource source,
      Collection<String> excludedRunners,
      Collection<String> includedMethods) {
    List<Configuration> frameworks = new ArrayList<>();
    for (TestPluginFactory plugin :
        ServiceLoader.load(TestPluginFactory.class, getClass().getClassLoader())) {
      if (!(plugin instanceof CheckedTests)) {
        frameworks.add(
            plugin.createTestFrameworkConfiguration(
                groups, source, excludedRunners, includedMethods));
      }
    }
    frameworks.removeIf(framework -> framework.verifyEnvironment().isPresent());
    frameworks.sort(Comparator.comparingInt(Configuration::priority));
    return new Checking(frameworks);
  }

  @Override
  public String name() {
    return "pitbridge";
  }

  @Override
  public String description() {
    return "Checks each kill against the original code";
  }

  private static final class Checking implements Configuration {
    private final List<Configuration> frameworks;

    Checking(List<Configuration> frameworks) {
      this.frameworks = frameworks;
    }

    @Override
    public int priority() {
      return Integer.MIN_VALUE;
    }

    @Override
    public TestUnitFinder testUnitFinder() {
      return (testClass, listener) -> {
        // Only the coverage run listens, and it is left to the other plugins.
        if (!(listener instanceof NullExecutionListener)) {
          return List.of();
        }
        for (Configuration framework : frameworks) {
          List<TestUnit> tests = framework.testUnitFinder().findTestUnits(testClass, listener);
          if (!tests.isEmpty()) {
            return tests.stream().map(CheckedTest::new).collect(toList());
          }
        }
        return List.of();
      };
    }

    @Override
    public TestSuiteFinder testSuiteFinder() {
      return testClass -> List.of();
    }

    @Override
    public Optional<PitHelpError> verifyEnvironment() {
      return Optional.empty();
    }
  }
}
