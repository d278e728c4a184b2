package pitbridge.pit;

import java.util.List;
import java.util.Map;
import org.pitest.coverage.CoverageResult;
import org.pitest.coverage.TestStatListener;
import org.pitest.coverage.TestStatListenerFactory;
import org.pitest.plugin.Feature;
import org.pitest.testapi.Description;
import org.pitest.util.ResultOutputStrategy;

/** Reports each test of PIT's coverage run. */
public final class TestListener implements TestStatListenerFactory, TestStatListener {
  @Override
  public void accept(CoverageResult result) {
    if (PitPass.current != null) {
      Description test = result.getTestUnitDescription();
      PitPass.current.report(
          Map.of(
              "event", "test",
              "testClass", String.valueOf(test.getFirstTestClass()),
              "name", test.getName(),
              "passed", result.isGreenTest(),
              "millis", result.getExecutionTime()));
    }
  }

  @Override
  public List<String> messages() {
    return List.of();
  }

  @Override
  public void end() {}

  @Override
  public TestStatListener createTestListener(ResultOutputStrategy output) {
    return this;
  }

  @Override
  public Feature provides() {
    return Feature.named("pitbridge_tests").withOnByDefault(true).withDescription(description());
  }

  @Override
  public String description() {
    return "Reports tests to pitbridge";
  }
}
