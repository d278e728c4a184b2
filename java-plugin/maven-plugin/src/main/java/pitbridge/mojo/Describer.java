package pitbridge.mojo;

import java.io.File;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.ArtifactUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.PluginConfigurationException;
import org.apache.maven.plugin.PluginManagerException;
import org.apache.maven.plugin.PluginResolutionException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import pitbridge.maven.DescriptionRequest;
import pitbridge.maven.ModuleDescription;
import pitbridge.maven.PitInjection;

/**
 * Describes a module of the running build as the extension would. It works on a copy, so the rest
 * of the build, the user's own PIT included, sees no change.
 */
final class Describer {
  private final Planner planner;
  private final BuildPluginManager realms;
  private final MavenPluginManager mojos;
  private final ModuleDescription description;

  Describer(
      Planner planner,
      BuildPluginManager realms,
      MavenPluginManager mojos,
      ToolchainManager toolchains) {
    this.planner = planner;
    this.realms = realms;
    this.mojos = mojos;
    this.description = new ModuleDescription(toolchains);
  }

  void describe(MavenSession build, MavenProject module, DescriptionRequest request, Log log)
      throws MojoExecutionException, MojoFailureException {
    MavenProject copy = module.clone();
    copy.getBuild().flushPluginMap();
    copy.setArtifacts(unpackaged(build, module.getArtifacts()));
    MavenSession session = Planner.sessionOf(build, copy);
    Plugin pit = PitInjection.inject(session, copy, request);
    silence((Xpp3Dom) pit.getConfiguration());
    MojoExecution execution = planner.configured(session, pit.getId() + ":mutationCoverage");
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    // Maven could run the goal in one call, but would then log PIT's run of no mutants.
    try {
      thread.setContextClassLoader(
          realms.getPluginRealm(session, execution.getMojoDescriptor().getPluginDescriptor()));
      Mojo goal = mojos.getConfiguredMojo(Mojo.class, session, execution);
      try {
        description.write(new MojoExecutionEvent(session, copy, execution, goal), request);
        goal.setLog(new DebugLog(log));
        goal.execute();
      } finally {
        mojos.releaseMojo(goal, execution);
      }
    } catch (PluginResolutionException
        | PluginManagerException
        | PluginConfigurationException failure) {
      throw new MojoExecutionException("Cannot start PIT: " + failure.getMessage(), failure);
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  private static void silence(Xpp3Dom configuration) {
    PitInjection.child(configuration, "verbose").setValue("false");
    PitInjection.child(configuration, "verbosity").setValue("SILENT");
  }

  /**
   * By {@code verify} other modules are jars. Their folders are what is mutated, and unlike a jar's
   * bytes they stay the same from one build to the next, so that verdicts can be reused.
   */
  private static Set<Artifact> unpackaged(MavenSession session, Set<Artifact> dependencies) {
    Set<Artifact> artifacts = new LinkedHashSet<>();
    for (Artifact dependency : dependencies) {
      Artifact copy = ArtifactUtils.copyArtifact(dependency);
      for (MavenProject module : session.getProjects()) {
        if (module.getGroupId().equals(copy.getGroupId())
            && module.getArtifactId().equals(copy.getArtifactId())
            && module.getVersion().equals(copy.getBaseVersion())
            && copy.getArtifactHandler().isAddedToClasspath()) {
          if (!copy.hasClassifier()) {
            copy.setFile(new File(module.getBuild().getOutputDirectory()));
          } else if (copy.getClassifier().equals("tests")) {
            copy.setFile(new File(module.getBuild().getTestOutputDirectory()));
          }
        }
      }
      artifacts.add(copy);
    }
    return artifacts;
  }
}
