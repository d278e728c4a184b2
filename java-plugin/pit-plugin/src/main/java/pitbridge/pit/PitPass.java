package pitbridge.pit;

import com.google.gson.Gson;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.pitest.mutationtest.config.ExecutionMode;
import org.pitest.mutationtest.config.PluginServices;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.tooling.EntryPoint;
import org.pitest.util.Verbosity;

/** An ordinary PIT run on chosen mutants, which reports to pitbridge as lines of JSON. */
final class PitPass {
  /** PIT makes its plugins itself, so they find the pass here. Null inside Maven. */
  static PitPass current;

  private static final Gson GSON = new Gson();

  /** Identities of the mutants to keep. */
  Set<String> chosen;

  /** Only find out which tests cover the mutants. */
  boolean dryRun;

  private PitOptions options;
  private String workingFolder;
  private String eventsFile;
  private int threads;

  /** Give each mutant a JVM of its own. */
  private boolean isolated;

  private transient Writer events;

  void run() throws Exception {
    ReportOptions data = options.toReportOptions();
    data.setNumberOfThreads(threads);
    data.setMutationUnitSize(isolated ? 1 : 0);
    data.setExecutionMode(dryRun ? ExecutionMode.DRY_RUN : ExecutionMode.NORMAL);
    data.setVerbosity(Verbosity.NO_SPINNER);
    data.setReportDir(Path.of(eventsFile).getParent().toString());
    data.setShouldCreateTimestampedReports(false);
    data.addOutputFormats(List.of(VerdictListener.NAME));
    current = this;
    try (Writer opened = Files.newBufferedWriter(Path.of(eventsFile))) {
      events = opened;
      Optional<Exception> error =
          new EntryPoint()
              .execute(
                  new File(workingFolder),
                  data,
                  PluginServices.makeForContextLoader(),
                  options.environment)
              .getError();
      if (error.isPresent()) {
        throw error.get();
      }
    }
  }

  synchronized void report(Map<String, Object> event) {
    try {
      events.write(GSON.toJson(event) + "\n");
      events.flush();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
