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

  private static final class Wanted {
    String className;
    String method;
    String descriptor;
    List<Integer> indexes;
    String mutator;
    String file;
  }

  void run() throws IOException {
    try (ProjectClasses classes = new ProjectClasses(options.classPath)) {
      Mutater mutater = new MutantFinder(options, classes).engine.createMutator(classes);
      for (Wanted each : mutants) {
        Location method =
            new Location(ClassName.fromString(each.className), each.method, each.descriptor);
        MutationIdentifier id = new MutationIdentifier(method, each.indexes, each.mutator);
        Files.write(Path.of(each.file), mutater.getMutation(id).getBytes());
      }
    }
  }
}
