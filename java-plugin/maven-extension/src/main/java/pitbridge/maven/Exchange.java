package pitbridge.maven;

import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Where pitbridge wants the modules described, and which PIT is to do it. */
public final class Exchange {
  private final Path descriptions;
  private final String pitVersion;
  private final String pitPluginJar;

  public Exchange(Path descriptions, String pitVersion, String pitPluginJar) {
    this.descriptions = descriptions;
    this.pitVersion = pitVersion;
    this.pitPluginJar = pitPluginJar;
  }

  /**
   * The extension is told by environment variables, since those need no escaping. Empty in any
   * other Maven that inherits the extension, such as one that a test starts.
   */
  static Optional<Exchange> fromEnvironment() {
    return Optional.ofNullable(System.getenv("PITBRIDGE_DESCRIPTIONS"))
        .map(
            folder ->
                new Exchange(
                    Path.of(folder),
                    System.getenv("PITBRIDGE_PIT_VERSION"),
                    System.getenv("PITBRIDGE_PIT_PLUGIN")));
  }

  String pitVersion() {
    return pitVersion;
  }

  String pitPluginJar() {
    return pitPluginJar;
  }

  Path file(MavenSession session, MavenProject module, String suffix) {
    return descriptions.resolve(session.getProjects().indexOf(module) + suffix);
  }
}
