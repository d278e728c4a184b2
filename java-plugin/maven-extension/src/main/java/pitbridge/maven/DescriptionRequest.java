package pitbridge.maven;

import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Where pitbridge wants the modules described, and which PIT is to do it. */
public final class DescriptionRequest {
  private final Path descriptions;
  private final String pitVersion;
  private final String pitPluginJar;
  private final String frameworkPlugins;

  public DescriptionRequest(
      Path descriptions, String pitVersion, String pitPluginJar, String frameworkPlugins) {
    this.descriptions = descriptions;
    this.pitVersion = pitVersion;
    this.pitPluginJar = pitPluginJar;
    this.frameworkPlugins = frameworkPlugins;
  }

  /**
   * The extension is told by environment variables, since those need no escaping. Empty in any
   * other Maven that inherits the extension, such as one that a test starts.
   */
  static Optional<DescriptionRequest> fromEnvironment() {
    return Optional.ofNullable(System.getenv("PITBRIDGE_DESCRIPTIONS"))
        .map(
            folder ->
                new DescriptionRequest(
                    Path.of(folder),
                    System.getenv("PITBRIDGE_PIT_VERSION"),
                    System.getenv("PITBRIDGE_PIT_PLUGIN"),
                    System.getenv("PITBRIDGE_FRAMEWORK_PLUGINS")));
  }

  String pitVersion() {
    return pitVersion;
  }

  String pitPluginJar() {
    return pitPluginJar;
  }

  /** PIT's plugins for test frameworks, each as {@code group:artifact:version}. */
  String[] frameworkPlugins() {
    return frameworkPlugins.split(" ");
  }

  Path file(MavenSession session, MavenProject module, String suffix) {
    return descriptions.resolve(session.getProjects().indexOf(module) + suffix);
  }
}
