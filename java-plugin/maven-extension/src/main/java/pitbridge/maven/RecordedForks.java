package pitbridge.maven;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import pitbridge.fork.ForkRecorder;

/**
 * Lets Surefire itself choose the tests, the provider and the class path. It does all that it does
 * in the build, but the JVMs that it starts only record what they are told.
 */
final class RecordedForks {
  private RecordedForks() {}

  /** One for each provider. None if the execution is skipped or has no tests. */
  static List<Object> of(Mojo surefire, MojoFields fields) throws Exception {
    Path folder = Files.createTempDirectory("pitbridge-");
    try {
      redirect(fields, folder);
      try {
        surefire.execute();
      } catch (MojoExecutionException | MojoFailureException | RuntimeException failure) {
        // Surefire takes every recorder for a JVM that has crashed.
        if (!Files.exists(folder.resolve("0"))) {
          throw failure;
        }
      }
      List<Object> forks = new ArrayList<>();
      while (Files.exists(folder.resolve(String.valueOf(forks.size())))) {
        forks.add(read(folder.resolve(String.valueOf(forks.size()))));
      }
      return forks;
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  private static void redirect(MojoFields fields, Path folder)
      throws IOException, IllegalAccessException {
    String recorder = ForkRecorder.class.getName();
    Path classFile = folder.resolve(recorder.replace('.', '/') + ".class");
    Files.createDirectories(classFile.getParent());
    try (InputStream bytes = ForkRecorder.class.getResourceAsStream("ForkRecorder.class")) {
      Files.copy(bytes, classFile);
    }
    fields.set("argLine", "-XX:TieredStopAtLevel=1 -cp \"" + folder + "\" " + recorder);
    fields.set("forkCount", "1");
    fields.set("forkMode", "once");
    fields.set("reuseForks", true);
    fields.set("forkNode", null);
    fields.set("debugForkedProcess", null);
    fields.set("failIfNoTests", false);
    fields.set("failIfNoSpecifiedTests", false);
    fields.set("testFailureIgnore", false);
    fields.set("reportsDirectory", folder.resolve("reports").toFile());
    fields.set("summaryFile", folder.resolve("summary.xml").toFile());
    if (String.valueOf(fields.get("runOrder")).matches("(?i).*(failedfirst|balanced).*")) {
      // These keep their statistics in a file beside the pom.
      fields.set("runOrder", "filesystem");
    }
    fields.silence("logger");
    fields.silence("log");
  }

  private static Map<String, Object> read(Path fork) throws IOException {
    Path modules = fork.resolve(ForkRecorder.MODULE_ARGUMENTS);
    return Map.of(
        "booter", properties(fork.resolve(ForkRecorder.BOOTER)),
        "systemProperties", properties(fork.resolve(ForkRecorder.SYSTEM_PROPERTIES)),
        "moduleArguments",
            Files.exists(modules)
                ? Files.readAllLines(modules, Charset.defaultCharset())
                : List.of(),
        "workingFolder", Files.readString(fork.resolve(ForkRecorder.WORKING_FOLDER)));
  }

  private static Properties properties(Path file) throws IOException {
    Properties properties = new Properties();
    if (Files.exists(file)) {
      try (InputStream stream = Files.newInputStream(file)) {
        properties.load(stream);
      }
    }
    return properties;
  }
}
