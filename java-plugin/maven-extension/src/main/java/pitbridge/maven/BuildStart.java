package pitbridge.maven;

import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.execution.MavenSession;
import pitbridge.lifeline.Lifeline;

/** Narrows a build that pitbridge has started to the modules and plugins that tests need. */
public final class BuildStart extends AbstractMavenLifecycleParticipant {
  @Override
  public void afterSessionStart(MavenSession session) {
    Lifeline.attach();
  }

  @Override
  public void afterProjectsRead(MavenSession session) {
    if (DescriptionRequest.fromEnvironment().isPresent() || MutantInsertion.LISTING != null) {
      StartFolder.narrow(session);
      session.getProjects().forEach(Checks::leaveOut);
    }
  }
}
