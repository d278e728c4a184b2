package pitbridge.mojo;

import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import pitbridge.maven.ModuleDescription;

/** Asks Maven what it runs in a module, which takes in profiles, phases and inheritance. */
final class Planner {
  private final LifecycleExecutor lifecycle;

  Planner(LifecycleExecutor lifecycle) {
    this.lifecycle = lifecycle;
  }

  /** Whether this build runs the same execution in that module. */
  boolean runs(MavenSession session, MavenProject module, MojoExecution execution)
      throws MojoExecutionException {
    String[] tasks =
        session.getGoals().isEmpty()
            ? session.getTopLevelProject().getDefaultGoal().strip().split("\\s+")
            : session.getGoals().toArray(String[]::new);
    return plan(ModuleDescription.sessionOf(session, module), tasks).stream()
        .anyMatch(
            each ->
                each.getPlugin().getKey().equals(execution.getPlugin().getKey())
                    && each.getExecutionId().equals(execution.getExecutionId()));
  }

  private List<MojoExecution> plan(MavenSession session, String... tasks)
      throws MojoExecutionException {
    try {
      return lifecycle.calculateExecutionPlan(session, false, tasks).getMojoExecutions();
    } catch (Exception failure) {
      // Maven declares eleven kinds, each with a message that says what it could not find.
      throw new MojoExecutionException(failure.getMessage(), failure);
    }
  }
}
