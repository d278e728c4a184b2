package pitbridge.pit;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.pitest.coverage.TestInfo;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.ProjectMutationInterceptor;
import org.pitest.mutationtest.build.ProjectMutationInterceptorFactory;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/** Keeps only the mutants that pitbridge chose. In a dry run it reports their covering tests. */
public final class ChosenMutants
    implements ProjectMutationInterceptorFactory, ProjectMutationInterceptor {
  @Override
  public Collection<MutationDetails> intercept(Collection<MutationDetails> mutants) {
    PitPass pass = PitPass.current;
    if (pass == null) {
      return mutants;
    }
    List<MutationDetails> kept = new ArrayList<>();
    for (MutationDetails mutant : mutants) {
      String identity = Characteristics.identity(mutant);
      if (!pass.chosen.contains(identity)) {
        continue;
      }
      if (pass.dryRun) {
        List<String> tests =
            mutant.getTestsInOrder().stream().map(TestInfo::getName).collect(toList());
        pass.report(Map.of("event", "covered", "mutant", identity, "tests", tests));
      } else {
        kept.add(mutant);
      }
    }
    return kept;
  }

  @Override
  public InterceptorType type() {
    // After every filter, so that the filters see the same mutants as in any other run.
    return InterceptorType.REPORT;
  }

  @Override
  public ProjectMutationInterceptor createInterceptor(InterceptorParameters parameters) {
    return this;
  }

  @Override
  public Feature provides() {
    return Feature.named("pitbridge_chosen").withOnByDefault(true).withDescription(description());
  }

  @Override
  public String description() {
    return "Keeps the mutants that pitbridge chose";
  }
}
