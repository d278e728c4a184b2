package pitbridge.maven;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.plugin.MojoExecutionException;

/**
 * A goal that the build has run, with the compiler's settings or the files that another goal has
 * changed. compilations.py reads it.
 */
final class GoalRecord {
  private static final String COMPILER_PARAMETERS =
      "annotationProcessorPaths classpathElements compilePath compileSourceRoots compilerArgs"
          + " compilerArgument compilerArguments compilerId debug debuglevel enablePreview encoding"
          + " executable failOnWarning generatedSourcesDirectory generatedTestSourcesDirectory"
          + " jdkToolchain multiReleaseOutput outputDirectory parameters proc release showWarnings"
          + " skip skipMain source target testCompilerArgument testCompilerArguments testPath"
          + " testRelease testSource testTarget annotationProcessors includes";

  private final String plugin;
  private final String goal;
  private final Map<String, Object> parameters = new LinkedHashMap<>();
  private final Set<String> changed;

  GoalRecord(MojoExecutionEvent event, Set<String> changed) throws MojoExecutionException {
    this.changed = changed;
    plugin = event.getExecution().getArtifactId();
    goal = event.getExecution().getGoal();
    if (isCompiler()) {
      MojoFields fields = new MojoFields(event.getMojo());
      try {
        for (String name : COMPILER_PARAMETERS.split(" ")) {
          parameters.put(name, fields.get(name));
        }
      } catch (IllegalAccessException failure) {
        throw new MojoExecutionException("Cannot describe the compiler to pitbridge", failure);
      }
    }
  }

  boolean isCompiler() {
    return plugin.equals("maven-compiler-plugin");
  }
}
