package pitbridge.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Describes the executions of Surefire and Failsafe in the session's current module. */
final class TestExecutions {
  private final Components maven;
  private final MavenSession session;
  private final MavenProject module;

  /** The project names its tests to PIT, and those need not match Surefire's includes. */
  private final boolean includesAll;

  TestExecutions(Components maven, MavenSession session, boolean includesAll) {
    this.maven = maven;
    this.session = session;
    this.module = session.getCurrentProject();
    this.includesAll = includesAll;
  }

  List<Object> describe(boolean withFailsafe) throws MojoExecutionException {
    List<Object> executions =
        describe("surefire", "test", List.of("test", withFailsafe ? "integration-test" : "test"));
    if (withFailsafe) {
      executions.addAll(
          describe("failsafe", "integration-test", List.of("test", "integration-test", "verify")));
    }
    return executions;
  }

  private List<Object> describe(String name, String goal, List<String> phases)
      throws MojoExecutionException {
    List<Object> executions = new ArrayList<>();
    Plugin plugin = module.getPlugin("org.apache.maven.plugins:maven-" + name + "-plugin");
    for (PluginExecution each :
        plugin == null ? List.<PluginExecution>of() : plugin.getExecutions()) {
      if (each.getGoals().contains(goal)
          && (each.getPhase() == null || phases.contains(each.getPhase()))) {
        try {
          Map<String, Object> execution = run(plugin.getId() + ":" + goal + "@" + each.getId());
          execution.put("plugin", name);
          execution.put("configured", namesIn((Xpp3Dom) each.getConfiguration()));
          executions.add(execution);
        } catch (Exception failure) {
          // Maven declares a dozen kinds, each with a message that says what it could not find.
          throw new MojoExecutionException(
              plugin.getArtifactId() + " cannot start the tests: " + failure.getMessage(), failure);
        }
      }
    }
    return executions;
  }

  /** Maven could run the goal in one call, but would leave no moment to change its parameters. */
  private Map<String, Object> run(String goal) throws Exception {
    MojoExecution execution =
        maven
            .get(LifecycleExecutor.class)
            .calculateExecutionPlan(session, true, goal)
            .getMojoExecutions()
            .get(0);
    MavenPluginManager mojos = maven.get(MavenPluginManager.class);
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    try {
      thread.setContextClassLoader(
          maven
              .get(BuildPluginManager.class)
              .getPluginRealm(session, execution.getMojoDescriptor().getPluginDescriptor()));
      Mojo mojo = mojos.getConfiguredMojo(Mojo.class, session, execution);
      try {
        return describe(mojo, execution.getMojoDescriptor().getParameters());
      } finally {
        mojos.releaseMojo(mojo, execution);
      }
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  private Map<String, Object> describe(Mojo mojo, List<Parameter> parameters) throws Exception {
    MojoFields fields = new MojoFields(mojo);
    Map<String, Object> values = new LinkedHashMap<>();
    for (Parameter each : parameters) {
      if (each.isEditable()) {
        values.put(each.getName(), fields.get(each.getName()));
      }
    }
    values.computeIfPresent("argLine", (name, line) -> withLateProperties(line.toString()));
    if (includesAll) {
      fields.set("includes", new ArrayList<>(List.of("**/*")));
    }
    if (fields.get("classesDirectory") == null) {
      // Failsafe would take the module's jar, which has not been built.
      fields.set("classesDirectory", new File(module.getBuild().getOutputDirectory()));
    }
    return new LinkedHashMap<>(
        Map.of("parameters", values, "forks", RecordedForks.of(mojo, fields)));
  }

  /** Surefire fills these in only when it starts the JVM. */
  private String withLateProperties(String argLine) {
    String filled = argLine;
    for (String name : module.getProperties().stringPropertyNames()) {
      filled = filled.replace("@{" + name + "}", module.getProperties().getProperty(name));
    }
    return filled;
  }

  private static List<String> namesIn(Xpp3Dom configuration) {
    List<String> names = new ArrayList<>();
    for (Xpp3Dom each : configuration == null ? new Xpp3Dom[0] : configuration.getChildren()) {
      names.add(each.getName());
    }
    return names;
  }
}
