package pitbridge.maven;

import java.util.Set;
import org.apache.maven.project.MavenProject;

/**
 * Plugins that check, format or instrument the code, and make nothing that a test needs. They cost
 * time, and some would rewrite the user's sources.
 */
final class Checks {
  private static final Set<String> PLUGINS =
      Set.of(
          "animal-sniffer-maven-plugin",
          "apache-rat-plugin",
          "cobertura-maven-plugin",
          "dependency-management-maven-plugin",
          "dependency-scope-maven-plugin",
          "dependency-versions-check-maven-plugin",
          "duplicate-finder-maven-plugin",
          "fmt-maven-plugin",
          "forbiddenapis",
          "formatter-maven-plugin",
          "git-code-format-maven-plugin",
          "impsort-maven-plugin",
          "jacoco-maven-plugin",
          "license-maven-plugin",
          "maven-artifact-plugin",
          "maven-checkstyle-plugin",
          "maven-enforcer-plugin",
          "maven-pmd-plugin",
          "modernizer-maven-plugin",
          "prettier-maven-plugin",
          "sortpom-maven-plugin",
          "spotbugs-maven-plugin",
          "spotless-maven-plugin",
          "spring-javaformat-maven-plugin");

  private Checks() {}

  static void leaveOut(MavenProject module) {
    module.getBuild().getPlugins().removeIf(plugin -> PLUGINS.contains(plugin.getArtifactId()));
    module.getBuild().flushPluginMap();
  }
}
