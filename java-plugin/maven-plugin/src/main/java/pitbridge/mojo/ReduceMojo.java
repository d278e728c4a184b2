package pitbridge.mojo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;
import pitbridge.maven.Components;
import pitbridge.maven.DescriptionRequest;
import pitbridge.maven.ModuleDescription;

/** Gives the mutation score of all of the build's modules, and applies the gate to it. */
@Mojo(
    name = "reduce",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class ReduceMojo extends Parameters {
  /** The name or path of the pitbridge command. */
  @Parameter(property = "pitbridge.executable", defaultValue = "pitbridge")
  private String executable;

  /** Leave this module out. */
  @Parameter(property = "pitbridge.skip")
  private boolean skip;

  /** Leave this module out, as Surefire does. */
  @Parameter(property = "skipTests")
  private boolean skipTests;

  @Parameter(defaultValue = "${maven.test.skip}", readonly = true)
  private boolean skipTestBuild;

  @Parameter(defaultValue = "${session}", readonly = true)
  private MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject module;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true)
  private MojoExecution execution;

  private final Planner planner;
  private final ModuleDescription description;

  @Inject
  public ReduceMojo(LifecycleExecutor lifecycle, PlexusContainer container) {
    this.planner = new Planner(lifecycle);
    this.description = new ModuleDescription(new Components(container));
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    try {
      Reactor reactor = new Reactor(session, execution, planner);
      List<String> command = List.of();
      if (skip || skipTests || skipTestBuild) {
        getLog().info("Skipped.");
      } else {
        command = takePart(reactor);
      }
      // The last module applies the gate for the others, even if it is skipped itself.
      if (reactor.finish(module, command)) {
        try {
          conclude(reactor);
        } finally {
          reactor.close();
        }
      } else if (!command.isEmpty()) {
        getLog().info("The mutants of all modules run after the last one.");
      }
    } catch (IOException failure) {
      throw new MojoExecutionException("Cannot run pitbridge: " + failure, failure);
    }
  }

  /** Returns the command that this module's parameters ask for. */
  private List<String> takePart(Reactor reactor)
      throws IOException, MojoExecutionException, MojoFailureException {
    Installation installation =
        Installation.find(executable, top(), execution.getVersion(), reactor.knownInstallations());
    if (ModuleDescription.holdsCode(module)) {
      try {
        description.write(
            session,
            Unpackaged.copyOf(module, session),
            new DescriptionRequest(reactor.descriptions(), testTasks));
      } finally {
        reactor.removeDescriptionsOnExit();
      }
    }
    List<String> command = new ArrayList<>();
    command.addAll(List.of(installation.program, "reduce"));
    command.add("--described=" + reactor.descriptions());
    command.addAll(options());
    return command;
  }

  private void conclude(Reactor reactor) throws IOException, MojoFailureException {
    if (reactor.firstCommand().isEmpty()) {
      return;
    }
    String leftOut = codeModulesNotIn(session.getProjects(), reactor.modules());
    if (reactor.describedAnyCode()) {
      warnOf("do not run this goal", leftOut);
      // After a failed gate Maven suggests -rf, which would gate only a part without a word.
      warnOf(
          "are not in this build",
          codeModulesNotIn(session.getAllProjects(), session.getProjects()));
      Reduction.run(reactor.firstCommand(), top(), getLog());
    } else if (leftOut.isEmpty()) {
      getLog().info("No module with code takes part, so there is no score.");
    } else {
      throw new MojoFailureException(
          "No module with code runs this goal, so there is no score.\n"
              + "Declare the plugin in the pom that these modules inherit from: "
              + leftOut);
    }
  }

  private void warnOf(String reason, String modules) {
    if (!modules.isEmpty()) {
      getLog().warn("The score leaves out the modules that " + reason + ": " + modules);
    }
  }

  private static String codeModulesNotIn(List<MavenProject> all, List<MavenProject> part) {
    return all.stream()
        .filter(each -> ModuleDescription.holdsCode(each) && !part.contains(each))
        .map(MavenProject::getArtifactId)
        .collect(Collectors.joining(", "));
  }

  private Path top() {
    return Path.of(session.getExecutionRootDirectory());
  }
}
