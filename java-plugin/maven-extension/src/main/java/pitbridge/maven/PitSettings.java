package pitbridge.maven;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** What the session's current module tells pitest-maven, as plain data. */
final class PitSettings {
  private static final String PIT = "org.pitest:pitest-maven";
  private static final Pattern EXPRESSION = Pattern.compile("[$@]\\{([^}]+)}");
  private static final int DEEPEST_NESTING = 10;
  private static final Set<String> MAPS = Set.of("pluginConfiguration", "environmentVariables");
  private static final List<String> BUNDLED =
      List.of("pitest", "pitest-entry", "pitest-junit5-plugin", "pitest-testng-plugin");

  /** Parameters that a property of the same name sets, less those that Surefire reads too. */
  private static final List<String> PROPERTIES =
      List.of(
          ("additionalClasspathElements avoidCallsTo classpathDependencyExcludes configDirectory"
                  + " coverageThreshold detectInlinedCode excludedClasses excludedMethods"
                  + " excludedRunners excludedTestClasses extraFeatures features includedGroups"
                  + " includedTestMethods jvmArgs maxMutationsPerClass maxSurviving mutationEngine"
                  + " mutationThreshold mutators projectBase targetClasses targetTests"
                  + " testStrengthThreshold timeoutConstant timeoutFactor")
              .split(" "));

  /** Each is text, a list or a map. */
  final Map<String, Object> values = new LinkedHashMap<>();

  private final MavenSession session;
  private final MavenProject module;
  private final Optional<Plugin> plugin;

  PitSettings(MavenSession session) {
    this.session = session;
    module = session.getCurrentProject();
    plugin =
        Optional.ofNullable(module.getPlugin(PIT))
            .or(
                () ->
                    Optional.ofNullable(module.getPluginManagement())
                        .map(managed -> managed.getPluginsAsMap().get(PIT)));
    for (String name : PROPERTIES) {
      // In a project without PIT, a property such as jvmArgs is meant for another plugin.
      String value =
          plugin.isPresent() ? lookUp(name) : session.getUserProperties().getProperty(name);
      if (value != null) {
        values.put(name, fill(value, 0));
      }
    }
    plugin.map(Plugin::getVersion).ifPresent(version -> values.put("pitestVersion", version));
    for (Xpp3Dom each :
        plugin.map(PitSettings::configuration).orElse(new Xpp3Dom("")).getChildren()) {
      values.put(each.getName(), valueOf(each));
    }
    values.values().removeIf(""::equals);
  }

  boolean namesTests() {
    return values.containsKey("targetTests");
  }

  /** Further operators, filters or engines, which the build adds to PIT as dependencies. */
  List<String> pluginJars(Components maven) throws MojoExecutionException {
    RepositorySystemSession repositories = session.getRepositorySession();
    CollectRequest wanted =
        new CollectRequest().setRepositories(module.getRemotePluginRepositories());
    for (Dependency each : plugin.map(Plugin::getDependencies).orElse(List.of())) {
      if (!BUNDLED.contains(each.getArtifactId())) {
        wanted.addDependency(
            RepositoryUtils.toDependency(each, repositories.getArtifactTypeRegistry()));
      }
    }
    List<String> jars = new ArrayList<>();
    try {
      maven
          .get(RepositorySystem.class)
          .resolveDependencies(
              repositories,
              new DependencyRequest(
                  wanted,
                  (node, parents) ->
                      node.getArtifact() == null
                          || !BUNDLED.contains(node.getArtifact().getArtifactId())))
          .getArtifactResults()
          .forEach(each -> jars.add(each.getArtifact().getFile().getPath()));
    } catch (DependencyResolutionException failure) {
      throw new MojoExecutionException(
          "Cannot get PIT's plugins: " + failure.getMessage(), failure);
    }
    return jars;
  }

  /** Maven has already merged the plugin's configuration into each execution's. */
  private static Xpp3Dom configuration(Plugin pit) {
    return (Xpp3Dom)
        pit.getExecutions().stream()
            .filter(execution -> execution.getGoals().contains("mutationCoverage"))
            .map(PluginExecution::getConfiguration)
            .filter(Xpp3Dom.class::isInstance)
            .findFirst()
            .orElse(pit.getConfiguration());
  }

  private Object valueOf(Xpp3Dom element) {
    if (element.getChildCount() == 0) {
      return fill(element.getValue(), 0);
    }
    Map<String, String> pairs = new LinkedHashMap<>();
    List<String> items = new ArrayList<>();
    for (Xpp3Dom child : element.getChildren()) {
      pairs.put(child.getName(), fill(child.getValue(), 0));
      items.add(fill(child.getValue(), 0));
    }
    return MAPS.contains(element.getName()) ? pairs : items;
  }

  /**
   * Fills in the properties that plugins have set since the pom was read. What is undefined is
   * dropped: it was for a plugin, such as JaCoCo, that has not run.
   */
  private String fill(String text, int depth) {
    return text == null || depth > DEEPEST_NESTING
        ? ""
        : EXPRESSION
            .matcher(text)
            .replaceAll(found -> Matcher.quoteReplacement(fill(lookUp(found.group(1)), depth + 1)));
  }

  private String lookUp(String name) {
    return session.getUserProperties().getProperty(name, module.getProperties().getProperty(name));
  }
}
