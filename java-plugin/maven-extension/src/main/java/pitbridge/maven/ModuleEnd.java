package pitbridge.maven;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.execution.ProjectExecutionEvent;
import org.apache.maven.lifecycle.LifecycleExecutionException;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.PlexusContainer;

/**
 * Describes a module after its last goal, since plugins set properties until then. That goal must
 * still be open: Maven 4 configures Surefire's only inside another.
 */
public final class ModuleEnd implements MojoExecutionListener {
  static final String NAME = "pitbridge-module-end";

  private final ModuleDescription description;
  private final Map<MavenProject, MojoExecution> lastGoals = new ConcurrentHashMap<>();
  private final Map<MavenProject, List<GoalRecord>> goalsRun = new ConcurrentHashMap<>();
  private final Map<MavenProject, BuiltFiles> filesBefore = new ConcurrentHashMap<>();

  @Inject
  public ModuleEnd(PlexusContainer container) {
    description = new ModuleDescription(new Components(container));
  }

  /** A module that has no goals is described at once. */
  void expect(ProjectExecutionEvent event) throws LifecycleExecutionException {
    List<MojoExecution> goals = event.getExecutionPlan();
    if (!goals.isEmpty()) {
      lastGoals.put(event.getProject(), goals.get(goals.size() - 1));
      return;
    }
    try {
      describe(event.getSession(), event.getProject());
    } catch (MojoExecutionException failure) {
      throw new LifecycleExecutionException(failure.getMessage(), failure);
    }
  }

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
    if (goalsOf(event.getProject()).stream().anyMatch(GoalRecord::isCompiler)) {
      filesBefore.put(event.getProject(), filesOf(event));
    }
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) throws MojoExecutionException {
    if (DescriptionRequest.fromEnvironment().isPresent()) {
      BuiltFiles before = filesBefore.remove(event.getProject());
      Set<String> changed = before == null ? Set.of() : filesOf(event).changedSince(before);
      goalsOf(event.getProject()).add(new GoalRecord(event, changed));
    }
    if (lastGoals.get(event.getProject()) == event.getExecution()) {
      describe(event.getSession(), event.getProject());
    }
  }

  private static BuiltFiles filesOf(MojoExecutionEvent event) throws MojoExecutionException {
    try {
      return new BuiltFiles(event.getProject().getBuild());
    } catch (IOException failure) {
      throw new MojoExecutionException("Cannot list the module's classes for pitbridge", failure);
    }
  }

  private List<GoalRecord> goalsOf(MavenProject module) {
    return goalsRun.computeIfAbsent(module, unused -> new ArrayList<>());
  }

  private void describe(MavenSession session, MavenProject module) throws MojoExecutionException {
    Optional<DescriptionRequest> request = DescriptionRequest.fromEnvironment();
    if (request.isPresent()) {
      // Maven still shows only the dependencies that the last goal asked for.
      module.setArtifactFilter(dependency -> true);
      description.write(session, module, request.get(), goalsOf(module));
    }
  }

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}
}
