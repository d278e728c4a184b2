package pitbridge.maven;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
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

  private static final Pattern PROPERTY_NAME = Pattern.compile("<propertyName>(.+?)</");

  /** Tests can rely on these versions' agents, as test_jvm.py explains. */
  private static final Pattern OPENING_JACOCO = Pattern.compile("0\\.8\\.[3-8]");

  private static final Set<String> AGENT_GOALS = Set.of("prepare-agent");

  private Checks() {}

  static void leaveOut(MavenProject module) {
    for (Plugin plugin : List.copyOf(module.getBuild().getPlugins())) {
      if (plugin.getArtifactId().equals("jacoco-maven-plugin")) {
        agentProperties(plugin).forEach(name -> module.getProperties().putIfAbsent(name, ""));
        if (OPENING_JACOCO.matcher(String.valueOf(plugin.getVersion())).matches()) {
          plugin.getExecutions().forEach(each -> each.getGoals().retainAll(AGENT_GOALS));
          continue;
        }
      }
      if (PLUGINS.contains(plugin.getArtifactId())) {
        module.getBuild().removePlugin(plugin);
      }
    }
    module.getBuild().flushPluginMap();
  }

  /** JaCoCo puts its agent there. An argLine that names an undefined one cannot start a JVM. */
  private static Stream<String> agentProperties(Plugin jacoco) {
    Stream<String> named =
        Stream.<ConfigurationContainer>concat(Stream.of(jacoco), jacoco.getExecutions().stream())
            .flatMap(
                each -> PROPERTY_NAME.matcher(String.valueOf(each.getConfiguration())).results())
            .map(found -> found.group(1));
    return Stream.concat(Stream.of("argLine"), named);
  }
}
