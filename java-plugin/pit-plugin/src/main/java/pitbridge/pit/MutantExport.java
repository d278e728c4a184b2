package pitbridge.pit;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.pitest.mutationtest.engine.MutationDetails;
import pitbridge.pit.weaving.ClassWeaver;
import pitbridge.pit.weaving.ProjectClasses;
import pitbridge.pit.weaving.WovenClass;
import pitbridge.pit.weaving.WovenMutant;

/**
 * Writes each module's part of the export: {@code characteristics.csv}, its classes with the
 * mutants woven in, and PIT's own class for each mutant that could not be woven.
 */
final class MutantExport {
  /** Mutants are numbered through all modules, since one test may reach several modules. */
  private int nextNumber;

  private boolean weave;
  private List<Part> parts;

  private static final class Part {
    PitOptions options;
    String folder;
  }

  void run() throws IOException {
    for (Part part : parts) {
      try (ProjectClasses classes = new ProjectClasses(part.options.classPath)) {
        write(Path.of(part.folder), weave(part.options, classes));
      }
    }
  }

  private List<WovenClass> weave(PitOptions options, ProjectClasses classes) {
    ThreadLocal<MutantFinder> finder =
        ThreadLocal.withInitial(() -> new MutantFinder(options, classes));
    Collection<MutationDetails> found =
        new ArrayList<>(finder.get().code.getCodeUnderTestNames())
            .parallelStream()
                .flatMap(name -> finder.get().mutantsOf(name).stream())
                .collect(toList());
    Map<String, List<MutationDetails>> byClass =
        finder.get().filterAcrossClasses(found).stream()
            .sorted(comparing(MutationDetails::getId))
            .collect(
                groupingBy(each -> each.getClassName().asInternalName(), TreeMap::new, toList()));
    List<ClassWeaver> weavers = new ArrayList<>();
    for (List<MutationDetails> mutants : byClass.values()) {
      weavers.add(new ClassWeaver(mutants, nextNumber, classes));
      nextNumber += mutants.size();
    }
    return weavers.parallelStream()
        .map(weaver -> weaver.weave(finder.get().engine, weave))
        .collect(toList());
  }

  private static void write(Path folder, List<WovenClass> classes) throws IOException {
    Path unwoven = Files.createDirectories(folder.resolve("unwoven"));
    try (Writer table = Files.newBufferedWriter(folder.resolve("characteristics.csv"));
        ZipOutputStream archive =
            new ZipOutputStream(
                new BufferedOutputStream(Files.newOutputStream(folder.resolve("woven.zip"))))) {
      archive.setLevel(Deflater.BEST_SPEED);
      table.write(Characteristics.HEADER);
      for (WovenClass woven : classes) {
        archive.putNextEntry(new ZipEntry(woven.name));
        archive.write(woven.bytes);
        for (WovenMutant mutant : woven.mutants) {
          table.write(Characteristics.row(mutant));
          if (mutant.ownClass != null) {
            Files.write(unwoven.resolve(mutant.number + ".class"), mutant.ownClass);
          }
        }
      }
    }
  }
}
