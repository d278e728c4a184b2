package pitbridge.pit;

import static java.util.stream.Collectors.groupingBy;

import com.google.gson.Gson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.pitest.mutationtest.engine.MutationEngine;
import org.pitest.mutationtest.engine.MutationIdentifier;
import pitbridge.pit.MutantClasses.Wanted;
import pitbridge.pit.weaving.MemberWeaver;
import pitbridge.pit.weaving.ProjectClasses;

/** Writes the archive of the classes that a clean JVM gets in place of the project's own. */
final class PoolClasses {
  /** By their options. Setting one up takes longer than making a pool's classes. */
  private static final Map<String, MutationEngine> ENGINES = new HashMap<>();

  private List<Part> parts;
  private String archive;

  /** The numbers of the members that stay off. */
  private Set<Integer> observed;

  /** There is one mutant, and it gets PIT's own classes. */
  private boolean isAlone;

  /** The members of one module. */
  private static final class Part {
    PitOptions options;
    List<Wanted> mutants;
  }

  void run() throws IOException {
    Map<String, byte[]> made = new HashMap<>();
    for (Part part : parts) {
      try (ProjectClasses classes = new ProjectClasses(part.options.classPath)) {
        MutationEngine engine =
            ENGINES.computeIfAbsent(
                new Gson().toJson(part.options),
                unused -> new MutantFinder(part.options, classes).engine);
        part.mutants.stream()
            .collect(groupingBy(each -> each.className.replace('.', '/')))
            .forEach((name, own) -> made.putIfAbsent(name, classOf(name, own, engine, classes)));
      }
    }
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(Path.of(archive))))) {
      for (Map.Entry<String, byte[]> each : made.entrySet()) {
        zip.putNextEntry(new ZipEntry(each.getKey()));
        zip.write(each.getValue());
      }
    }
  }

  private byte[] classOf(
      String name, List<Wanted> members, MutationEngine engine, ProjectClasses classes) {
    if (isAlone) {
      return MutantClasses.mutated(members, engine.createMutator(classes));
    }
    Map<MutationIdentifier, Integer> numbers = new TreeMap<>();
    members.forEach(
        each ->
            numbers.put(each.id(), observed.contains(each.number) ? ~each.number : each.number));
    return MemberWeaver.weave(name, numbers, engine, classes);
  }
}
