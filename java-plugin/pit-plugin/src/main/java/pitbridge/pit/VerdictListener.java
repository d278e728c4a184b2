package pitbridge.pit;

import java.util.Map;
import java.util.Properties;
import org.pitest.mutationtest.ClassMutationResults;
import org.pitest.mutationtest.ListenerArguments;
import org.pitest.mutationtest.MutationResult;
import org.pitest.mutationtest.MutationResultListener;
import org.pitest.mutationtest.MutationResultListenerFactory;

/** Reports PIT's verdicts as they arrive. */
public final class VerdictListener
    implements MutationResultListenerFactory, MutationResultListener {
  static final String NAME = "pitbridge";

  @Override
  public void handleMutationResult(ClassMutationResults results) {
    for (MutationResult result : results.getMutations()) {
      PitPass.current.report(
          Map.of(
              "event", "verdict",
              "mutant", Characteristics.identity(result.getDetails()),
              "status", result.getStatus().name(),
              "killingTest", result.getKillingTest().orElse("")));
    }
  }

  @Override
  public void runStart() {}

  @Override
  public void runEnd() {}

  @Override
  public MutationResultListener getListener(Properties properties, ListenerArguments arguments) {
    return this;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "Reports verdicts to pitbridge";
  }
}
