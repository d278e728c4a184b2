package pitbridge.mojo;

import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/** Asks Maven what it runs in a module, which takes in profiles, phases and inheritance. */
final class Planner {
  private final LifecycleExecutor lifecycle;

  Planner(LifecycleExecutor lifecycle) {
    this.lifecycle = lifecycle;
  }

  /** A copy, since the build's own session may be in use on other threads. */
  static MavenSession sessionOf(MavenSession session, MavenProject module) {
    MavenSession copy = session.clone();
    copy.setCurrentProject(module);
    return copy;
  }

  /** Whether this build runs the same execution in that module. */
  boolean runs(MavenSession session, MavenProject module, MojoExecution execution)
      throws MojoExecutionException {
    String[] tasks =
        session.getGoals().isEmpty()
            ? session.getTopLevelProject().getDefaultGoal().strip().split("\\s+")
            : session.getGoals().toArray(String[]::new);
    return plan(sessionOf(session, module), false, tasks).stream()
        .anyMatch(
            each ->
                each.getPlugin().getKey().equals(execution.getPlugin().getKey())
                    && each.getExecutionId().equals(execution.getExecutionId()));
  }

  /** A goal, configured for the session's current module as if it stood on the command line. */
  MojoExecution configured(MavenSession session, String goal) throws MojoExecutionException {
    return plan(session, true, goal).get(0);
  }

  private List<MojoExecution> plan(MavenSession session, boolean configure, String... tasks)
      throws MojoExecutionException {
    try {
      return lifecycle.calculateExecutionPlan(session, configure, tasks).getMojoExecutions();
    } catch (Exception failure) {
      // Maven declares eleven kinds, each with a message that says what it could not find.
      throw new MojoExecutionException(failure.getMessage(), failure);
    }
  }
}
