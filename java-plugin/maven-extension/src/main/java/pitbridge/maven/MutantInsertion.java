package pitbridge.maven;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;

/**
 * In a copy of the project, puts mutated classes in place just before the tests, since some
 * compilers write every class anew in each build.
 */
public final class MutantInsertion implements MojoExecutionListener {
  /** A file with two lines for each class: where it is, and where it goes. Empty for none. */
  static final String LISTING = System.getenv("PITBRIDGE_MUTANTS");

  @Override
  public synchronized void beforeMojoExecution(MojoExecutionEvent event) {
    if (LISTING == null
        || LISTING.isEmpty()
        || !event.getExecution().getArtifactId().matches("maven-(surefire|failsafe)-plugin")) {
      return;
    }
    try {
      List<String> lines = Files.readAllLines(Path.of(LISTING));
      for (int line = 0; line < lines.size(); line += 2) {
        Files.write(Path.of(lines.get(line + 1)), Files.readAllBytes(Path.of(lines.get(line))));
      }
    } catch (IOException failure) {
      // Maven would report a MojoExecutionException as Surefire's, and so as a kill.
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}
}
