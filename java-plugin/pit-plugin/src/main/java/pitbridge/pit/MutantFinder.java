package pitbridge.pit;

import java.util.Collection;
import java.util.List;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.classinfo.ClassName;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.NoCoverage;
import org.pitest.mutationtest.EngineArguments;
import org.pitest.mutationtest.MutationConfig;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationSource;
import org.pitest.mutationtest.build.ProjectMutationInterceptor;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.config.PluginServices;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.config.SettingsFactory;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.MutationEngine;
import org.pitest.mutationtest.incremental.NullHistory;

/** PIT's own engine and filters, without its coverage run. Each thread needs its own finder. */
final class MutantFinder {
  private static final TestPrioritiser NO_TESTS = mutant -> List.of();

  final MutationEngine engine;
  final CodeSource code;
  private final MutationSource source;
  private final ProjectMutationInterceptor projectFilters;

  MutantFinder(PitOptions options, ClassByteArraySource bytes) {
    ReportOptions data = options.toReportOptions();
    SettingsFactory settings = new SettingsFactory(data, PluginServices.makeForContextLoader());
    settings.createUpdater().updateConfig(null, data);
    settings.checkRequestedFeatures();
    engine =
        settings
            .createEngine()
            .createEngine(
                EngineArguments.arguments()
                    .withExcludedMethods(data.getExcludedMethods())
                    .withMutators(data.getMutators()));
    code = settings.createCodeSource(data.getMutationClassPaths());
    MutationInterceptor filters =
        settings
            .getInterceptor()
            .createInterceptor(data, new NoCoverage(), bytes, NO_TESTS, code, new NullHistory());
    filters.initialise(code);
    source = new MutationSource(new MutationConfig(engine, null), NO_TESTS, bytes, filters);
    projectFilters =
        settings
            .getProjectFilter()
            .createFilter(data, new NoCoverage(), bytes, NO_TESTS, code, new NullHistory());
  }

  Collection<MutationDetails> mutantsOf(ClassName name) {
    return source.createMutations(name);
  }

  Collection<MutationDetails> filterAcrossClasses(Collection<MutationDetails> mutants) {
    projectFilters.initialise(code);
    return projectFilters.intercept(mutants);
  }
}
