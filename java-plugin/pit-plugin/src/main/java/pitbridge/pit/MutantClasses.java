package pitbridge.pit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.pitest.classinfo.ClassName;
import org.pitest.mutationtest.engine.Location;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationIdentifier;
import pitbridge.pit.weaving.ProjectClasses;

/** Writes mutants' classes just as PIT makes them, for the project's own build to run. */
final class MutantClasses {
  private PitOptions options;
  private List<Wanted> mutants;
  private String folder;

  static final class Wanted {
    int number;
    String className;
    String method;
    String descriptor;
    List<Integer> indexes;
    String mutator;

    MutationIdentifier id() {
      Location location = new Location(ClassName.fromString(className), method, descriptor);
      return new MutationIdentifier(location, indexes, mutator);
    }
  }

  void run() throws IOException {
    try (ProjectClasses classes = new ProjectClasses(options.classPath)) {
      Mutater mutater = new MutantFinder(options, classes).engine.createMutator(classes);
      for (Wanted each : mutants) {
        Files.write(
            Path.of(folder, each.number + ".class"), mutater.getMutation(each.id()).getBytes());
      }
    }
  }
}
