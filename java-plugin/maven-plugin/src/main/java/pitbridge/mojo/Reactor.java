package pitbridge.mojo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;
import pitbridge.maven.ModuleDescription;

/**
 * What the modules of one build share for one execution of the goal. It is kept in Maven's session,
 * in no type of this plugin, because each module may load the plugin's classes anew.
 */
final class Reactor {
  private final SessionData data;
  private final String prefix;
  private final List<MavenProject> expected;
  private final Path descriptions;

  /** For each module that has had its turn. A skipped one has an empty command. */
  private final Map<MavenProject, List<String>> commands;

  /** What each program said of itself, so that it is started once and not for every module. */
  private final Map<String, String> knownInstallations;

  Reactor(MavenSession session, MojoExecution execution, Planner planner)
      throws IOException, MojoExecutionException {
    data = session.getRepositorySession().getData();
    prefix = "pitbridge." + execution.getExecutionId() + ".";
    synchronized (data) {
      if (data.get(prefix + "expected") == null) {
        List<MavenProject> planned = new ArrayList<>();
        for (MavenProject module : session.getProjects()) {
          if (module.equals(session.getCurrentProject())
              || planner.runs(session, module, execution)) {
            planned.add(module);
          }
        }
        // Outside target, which a later module's turn at `mvn clean verify` can delete.
        Path folder = Files.createTempDirectory("pitbridge-");
        folder.toFile().deleteOnExit();
        data.set(prefix + "descriptions", folder);
        data.set(prefix + "commands", new HashMap<>());
        data.set(prefix + "installations", new ConcurrentHashMap<>());
        data.set(prefix + "expected", planned);
      }
      expected = stored("expected");
      descriptions = stored("descriptions");
      commands = stored("commands");
      knownInstallations = stored("installations");
    }
  }

  Path descriptions() {
    return descriptions;
  }

  Map<String, String> knownInstallations() {
    return knownInstallations;
  }

  /** Ends a module's turn. True for the last one. */
  boolean finish(MavenProject module, List<String> command) {
    synchronized (commands) {
      commands.put(module, command);
      return commands.keySet().containsAll(expected);
    }
  }

  /** By the build's order and not by time, so that a parallel build chooses alike. */
  List<String> firstCommand() {
    return takingPart().findFirst().map(commands::get).orElse(List.of());
  }

  boolean describedAnyCode() {
    return takingPart().anyMatch(ModuleDescription::holdsCode);
  }

  /** Those that run this execution. */
  List<MavenProject> modules() {
    return expected;
  }

  /** For a build that fails before its last module. */
  void removeDescriptionsOnExit() throws IOException {
    descriptionFiles().forEach(file -> file.toFile().deleteOnExit());
  }

  /** A build such as {@code mvn verify install} comes by again, and then starts afresh. */
  void close() throws IOException {
    data.set(prefix + "expected", null);
    for (Path file : descriptionFiles()) {
      Files.delete(file);
    }
    Files.delete(descriptions);
  }

  private Stream<MavenProject> takingPart() {
    return expected.stream().filter(module -> !commands.get(module).isEmpty());
  }

  private List<Path> descriptionFiles() throws IOException {
    try (Stream<Path> files = Files.list(descriptions)) {
      return files.collect(Collectors.toList());
    }
  }

  @SuppressWarnings("unchecked")
  private <T> T stored(String name) {
    return (T) data.get(prefix + name);
  }
}
