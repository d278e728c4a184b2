package pitbridge.mojo;

import java.io.File;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.ArtifactUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/**
 * By {@code verify} other modules are jars. Their folders are what is mutated, and unlike a jar's
 * bytes they stay the same from one build to the next, so that verdicts can be reused.
 */
final class Unpackaged {
  private Unpackaged() {}

  /** A copy of the module that depends on folders, so the rest of the build sees no change. */
  static MavenProject copyOf(MavenProject module, MavenSession session) {
    Set<Artifact> artifacts = new LinkedHashSet<>();
    module.getArtifacts().forEach(each -> artifacts.add(asFolder(each, session)));
    MavenProject copy = module.clone();
    copy.setArtifacts(artifacts);
    return copy;
  }

  private static Artifact asFolder(Artifact dependency, MavenSession session) {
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
    return copy;
  }
}
