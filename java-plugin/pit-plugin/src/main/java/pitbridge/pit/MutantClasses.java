package pitbridge.pit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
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

    Wanted() {}

    Wanted(int number, MutationIdentifier id) {
      this.number = number;
      className = id.getClassName().asJavaName();
      method = id.getLocation().getMethodName();
      descriptor = id.getLocation().getMethodDesc();
      indexes = id.getIndexes();
      mutator = id.getMutator();
    }

    MutationIdentifier id() {
      Location location = new Location(ClassName.fromString(className), method, descriptor);
      return new MutationIdentifier(location, indexes, mutator);
    }
  }

  void run() throws IOException {
    try (ProjectClasses classes = new ProjectClasses(options.classPath)) {
      Mutater mutater = new MutantFinder(options, classes).engine.createMutator(classes);
      Map<String, List<Wanted>> byFile =
          mutants.stream().collect(groupingBy(each -> each.number + "-" + each.className));
      for (Map.Entry<String, List<Wanted>> each : byFile.entrySet()) {
        Files.write(Path.of(folder, each.getKey() + ".class"), mutated(each.getValue(), mutater));
      }
    }
  }

  /** One class with one mutant. A mutant of an inline function can have several places in it. */
  static byte[] mutated(List<Wanted> places, Mutater mutater) {
    if (places.size() == 1) {
      return mutater.getMutation(places.get(0).id()).getBytes();
    }
    ClassNode whole = null;
    // PIT mutates one method at a time, so each method is taken from a class of its own.
    for (List<Wanted> own :
        places.stream().collect(groupingBy(each -> each.id().getLocation())).values()) {
      Wanted first = own.get(0);
      List<Integer> indexes = own.stream().flatMap(each -> each.indexes.stream()).collect(toList());
      MutationIdentifier id =
          new MutationIdentifier(first.id().getLocation(), indexes, first.mutator);
      ClassNode tree = new ClassNode();
      new ClassReader(mutater.getMutation(id).getBytes()).accept(tree, 0);
      whole = whole == null ? tree : whole;
      for (int at = 0; at < tree.methods.size(); at++) {
        MethodNode method = tree.methods.get(at);
        if (method.name.equals(first.method) && method.desc.equals(first.descriptor)) {
          whole.methods.set(at, method);
        }
      }
    }
    ClassWriter writer = new ClassWriter(0);
    whole.accept(writer);
    return writer.toByteArray();
  }
}
