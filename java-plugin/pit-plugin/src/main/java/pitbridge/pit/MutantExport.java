package pitbridge.pit;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.gson.Gson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.pitest.mutationtest.engine.MutationDetails;
import pitbridge.pit.weaving.ClassRecord;
import pitbridge.pit.weaving.ClassWeaver;
import pitbridge.pit.weaving.ProjectClasses;
import pitbridge.pit.weaving.WovenClass;
import pitbridge.pit.weaving.WovenMutant;

/**
 * Writes each module's part of the export: {@code characteristics.csv}, {@code code.json}, its
 * classes with the mutants woven in, and classes to swap in for those that could not be woven.
 */
final class MutantExport {
  /** Mutants and methods are numbered through all modules, since one test may reach several. */
  private transient int nextMutant;

  private transient int nextMethod;

  private boolean weave;
  private List<Part> parts;

  private static final class Part {
    PitOptions options;
    List<String> classes;
    List<String> testClasses;
    String folder;
  }

  void run() throws IOException {
    for (Part part : parts) {
      Path folder = Files.createDirectories(Path.of(part.folder));
      ProvidedServices.write(part.classes, folder.resolve("provided"));
      try (ProjectClasses classes = new ProjectClasses(part.options.classPath)) {
        ThreadLocal<MutantFinder> finder =
            ThreadLocal.withInitial(() -> new MutantFinder(part.options, classes));
        Map<String, List<MutationDetails>> mutants = findByClass(finder);
        List<ClassRecord> code = records(part.classes, mutants.keySet());
        Map<String, Object> both =
            Map.of("main", code, "test", records(part.testClasses, Set.of()));
        Files.writeString(folder.resolve("code.json"), new Gson().toJson(both));
        write(
            folder,
            weavers(code, mutants, classes).parallelStream()
                .map(weaver -> weaver.weave(finder.get().engine, weave))
                .collect(toList()));
      }
    }
  }

  private static Map<String, List<MutationDetails>> findByClass(ThreadLocal<MutantFinder> finder) {
    Collection<MutationDetails> found =
        new ArrayList<>(finder.get().code.getCodeUnderTestNames())
            .parallelStream()
                .flatMap(name -> finder.get().mutantsOf(name).stream())
                .collect(toList());
    return finder.get().filterAcrossClasses(found).stream()
        .sorted(comparing(MutationDetails::getId))
        .collect(groupingBy(each -> each.getClassName().asJavaName()));
  }

  private static List<ClassRecord> records(List<String> folders, Set<String> woven)
      throws IOException {
    List<ClassRecord> records = new ArrayList<>();
    for (String folder : folders) {
      records.addAll(records(folder, woven));
    }
    return records;
  }

  private static List<ClassRecord> records(String folder, Set<String> woven) throws IOException {
    if (!Files.isDirectory(Path.of(folder))) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(Path.of(folder))) {
      List<byte[]> classes = new ArrayList<>();
      for (Path file : files.sorted().collect(toList())) {
        // META-INF holds the same classes again, for other Java versions.
        if (file.toString().endsWith(".class") && !file.startsWith(Path.of(folder, "META-INF"))) {
          classes.add(Files.readAllBytes(file));
        }
      }
      return classes.parallelStream()
          .flatMap(bytes -> ClassRecord.of(bytes, woven).stream())
          .collect(toList());
    }
  }

  private List<ClassWeaver> weavers(
      List<ClassRecord> code, Map<String, List<MutationDetails>> byClass, ProjectClasses classes) {
    List<ClassWeaver> weavers = new ArrayList<>();
    for (ClassRecord record : code) {
      List<MutationDetails> mutants = byClass.remove(record.name);
      if (mutants != null) {
        weavers.add(new ClassWeaver(mutants, nextMutant, nextMethod, classes));
        nextMutant += mutants.size();
      }
      nextMethod += record.methods.size();
    }
    if (!byClass.isEmpty()) {
      throw new IllegalStateException(
          "PIT mutates classes from outside the module: " + byClass.keySet());
    }
    return weavers;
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
        }
        for (Map.Entry<String, byte[]> swap : woven.swaps.entrySet()) {
          Files.write(unwoven.resolve(swap.getKey() + ".class"), swap.getValue());
        }
      }
    }
  }
}
