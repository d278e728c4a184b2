package pitbridge.maven;

import java.nio.file.Path;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** What pitbridge tells the extension, by environment variables since those need no escaping. */
final class Exchange {
  private Exchange() {}

  /** False in any other Maven that inherits the extension, such as one that a test starts. */
  static boolean isActive() {
    return System.getenv("PITBRIDGE_DESCRIPTIONS") != null;
  }

  static String pitVersion() {
    return System.getenv("PITBRIDGE_PIT_VERSION");
  }

  static String pitPluginJar() {
    return System.getenv("PITBRIDGE_PIT_PLUGIN");
  }

  static Path file(MavenSession session, MavenProject module, String suffix) {
    int number = session.getProjects().indexOf(module);
    return Path.of(System.getenv("PITBRIDGE_DESCRIPTIONS"), number + suffix);
  }
}
