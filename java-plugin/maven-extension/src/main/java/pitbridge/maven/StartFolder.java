package pitbridge.maven;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** When pitbridge is started inside a reactor, only the modules in that folder are wanted. */
final class StartFolder {
  private static final String FOLDER = System.getenv("PITBRIDGE_FOLDER");

  private StartFolder() {}

  static boolean holds(MavenProject module) {
    return FOLDER == null || module.getBasedir().toPath().startsWith(Path.of(FOLDER));
  }

  /** Leaves the wanted modules and those that they depend on. */
  static void narrow(MavenSession session) {
    if (FOLDER == null) {
      return;
    }
    Set<MavenProject> needed = new HashSet<>();
    for (MavenProject module : session.getProjects()) {
      if (holds(module)) {
        needed.add(module);
        needed.addAll(session.getProjectDependencyGraph().getUpstreamProjects(module, true));
      }
    }
    List<MavenProject> kept = new ArrayList<>(session.getProjects());
    kept.retainAll(needed);
    session.setProjects(kept);
  }
}
