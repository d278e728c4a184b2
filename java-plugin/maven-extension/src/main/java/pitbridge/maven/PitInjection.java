package pitbridge.maven;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.PluginManagement;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import pitbridge.lifeline.Lifeline;

/**
 * Gives each module pitest-maven with pitbridge's plugin, in memory, keeping its own PIT settings.
 */
@Named
@Singleton
public final class PitInjection extends AbstractMavenLifecycleParticipant {
  static final String PIT = "org.pitest:pitest-maven";
  static final String PINNED_VERSION = "pitbridge.pinnedPitVersion";

  /** PIT is only asked for its options here, so nothing may skip it or fail it. */
  private static final Map<String, String> FORCED =
      Map.of(
          "skip", "false",
          "skipTests", "false",
          "crossModule", "true",
          "parseSurefireConfig", "false",
          "withHistory", "false",
          "mutationThreshold", "0",
          "coverageThreshold", "0",
          "testStrengthThreshold", "0",
          "maxSurviving", "-1");

  @Override
  public void afterSessionStart(MavenSession session) {
    Lifeline.attach();
  }

  @Override
  public void afterProjectsRead(MavenSession session) {
    Optional<DescriptionRequest> request = DescriptionRequest.fromEnvironment();
    if (request.isEmpty() && MutantInsertion.LISTING == null) {
      return;
    }
    StartFolder.narrow(session);
    for (MavenProject module : session.getProjects()) {
      Checks.leaveOut(module);
      request.ifPresent(each -> inject(session, module, each));
    }
  }

  /** Returns the module's pitest-maven, whose goal now only writes down its options. */
  public static Plugin inject(
      MavenSession session, MavenProject module, DescriptionRequest request) {
    Plugin pit = declare(module);
    module.setContextValue(PINNED_VERSION, pit.getVersion());
    pit.setVersion(request.pitVersion());
    Xpp3Dom configuration = ownConfiguration(pit);
    FORCED.forEach((name, value) -> child(configuration, name).setValue(value));
    dropHistory(configuration);
    child(child(configuration, "pluginConfiguration"), "pitbridge.optionsFile")
        .setValue(
            request.file(session, module, ".pit.json").toUri().toASCIIString().replace("$", "%24"));
    pit.setConfiguration(configuration);
    pit.setExecutions(null);
    pit.flushExecutionMap();
    addDependencies(pit, module, request);
    return pit;
  }

  private static Plugin declare(MavenProject module) {
    Plugin pit = module.getBuild().getPluginsAsMap().get(PIT);
    if (pit == null) {
      PluginManagement management = module.getPluginManagement();
      Plugin managed = management == null ? null : management.getPluginsAsMap().get(PIT);
      pit = managed == null ? new Plugin() : managed.clone();
      pit.setGroupId("org.pitest");
      pit.setArtifactId("pitest-maven");
      module.getBuild().addPlugin(pit);
      module.getBuild().flushPluginMap();
    }
    return pit;
  }

  /** Maven has already merged the plugin's configuration into each execution's. */
  private static Xpp3Dom ownConfiguration(Plugin pit) {
    Object configuration =
        pit.getExecutions().stream()
            .filter(execution -> execution.getGoals().contains("mutationCoverage"))
            .map(PluginExecution::getConfiguration)
            .filter(Xpp3Dom.class::isInstance)
            .findFirst()
            .orElse(pit.getConfiguration());
    return configuration == null
        ? new Xpp3Dom("configuration")
        : new Xpp3Dom((Xpp3Dom) configuration);
  }

  /** PIT refuses history files unless a history plugin is installed. */
  private static void dropHistory(Xpp3Dom configuration) {
    for (int place = configuration.getChildCount() - 1; place >= 0; place--) {
      if (configuration.getChild(place).getName().startsWith("history")) {
        configuration.removeChild(place);
      }
    }
  }

  private static void addDependencies(Plugin pit, MavenProject module, DescriptionRequest request) {
    Dependency plugin = dependency("pitbridge", "pitbridge-pit-plugin", "0");
    plugin.setScope("system");
    plugin.setSystemPath(request.pitPluginJar());
    pit.addDependency(plugin);
    // The tests' frameworks are not known until dependencies are resolved. pitbridge drops the
    // plugins that they do not need.
    for (String coordinates : request.frameworkPlugins()) {
      String[] parts = coordinates.split(":");
      replace(pit, dependency(parts[0], parts[1], parts[2]));
    }
    if (module.getDependencies().stream().anyMatch(PitInjection::isOldJUnit)) {
      replace(pit, dependency("junit", "junit", "4.13.2"));
    }
  }

  /** PIT runs older tests only through a later JUnit 4. */
  private static boolean isOldJUnit(Dependency dependency) {
    return dependency.getArtifactId().equals("junit")
        && dependency.getVersion().matches("3\\..*|4\\.[0-5](\\..*)?");
  }

  private static void replace(Plugin pit, Dependency wanted) {
    List<Dependency> dependencies = pit.getDependencies();
    dependencies.removeIf(each -> each.getManagementKey().equals(wanted.getManagementKey()));
    dependencies.add(wanted);
  }

  private static Dependency dependency(String group, String artifact, String version) {
    Dependency dependency = new Dependency();
    dependency.setGroupId(group);
    dependency.setArtifactId(artifact);
    dependency.setVersion(version);
    return dependency;
  }

  public static Xpp3Dom child(Xpp3Dom parent, String name) {
    if (parent.getChild(name) == null) {
      parent.addChild(new Xpp3Dom(name));
    }
    return parent.getChild(name);
  }
}
