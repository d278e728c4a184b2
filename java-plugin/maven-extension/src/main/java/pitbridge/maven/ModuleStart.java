package pitbridge.maven;

import javax.inject.Inject;
import javax.inject.Named;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.execution.ProjectExecutionEvent;
import org.apache.maven.execution.ProjectExecutionListener;
import org.apache.maven.lifecycle.LifecycleExecutionException;

/** Tells {@link ModuleEnd} which goals a module will run. A component can have only one role. */
public final class ModuleStart implements ProjectExecutionListener {
  private final ModuleEnd end;

  @Inject
  public ModuleStart(@Named(ModuleEnd.NAME) MojoExecutionListener end) {
    this.end = (ModuleEnd) end;
  }

  @Override
  public void beforeProjectLifecycleExecution(ProjectExecutionEvent event)
      throws LifecycleExecutionException {
    end.expect(event);
  }

  @Override
  public void beforeProjectExecution(ProjectExecutionEvent event) {}

  @Override
  public void afterProjectExecutionSuccess(ProjectExecutionEvent event) {}

  @Override
  public void afterProjectExecutionFailure(ProjectExecutionEvent event) {}
}
