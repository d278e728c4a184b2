package pitbridge.pit;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.gson.Gson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.pitest.mutationtest.engine.MutationDetails;
import pitbridge.pit.MutantClasses.Wanted;
import pitbridge.pit.weaving.ClassRecord;
import pitbridge.pit.weaving.ClassWeaver;
import pitbridge.pit.weaving.Inlining;
import pitbridge.pit.weaving.Listing;
import pitbridge.pit.weaving.ProjectClasses;
import pitbridge.pit.weaving.WovenClass;
import pitbridge.pit.weaving.WovenMutant;

/**
 * Writes each module's part of the export: {@code characteristics.csv}, {@code code.json}, listings
 * of its code, its classes with the mutants woven in, its tests' classes with probes, and classes
 * to swap in for mutants that could not be woven. {@code unprobed.txt} names the classes that took
 * no probes, and {@code copies.json} the places at which inlined code repeats a mutant.
 */
final class MutantExport {
  private transient ClassWeaver.Numbers next = new ClassWeaver.Numbers();

  private final transient Inlining inlining = new Inlining();
  private final transient List<Wanted> copies = new ArrayList<>();

  private List<Part> parts;

  /** False for exactly PIT's mutants, in which each copy of an inline function has its own. */
  private boolean linksCopies;

  private static final class Part {
    PitOptions options;
    List<String> classes;
    List<String> testClasses;
    String folder;

    /** The last export's folder, if that had the same main classes and settings. */
    String same;

    transient List<ClassRecord> tests;
  }

  void run() throws IOException {
    // A test may name a class of another module's tests.
    Map<String, List<String>> testNames = new HashMap<>();
    for (Part part : parts) {
      part.tests = records(part.testClasses, true);
      for (ClassRecord test : part.tests) {
        for (String way : List.of(test.name, test.name.substring(test.name.lastIndexOf('.') + 1))) {
          testNames.computeIfAbsent(way, unused -> new ArrayList<>()).add(test.name);
        }
      }
    }
    for (Part part : parts) {
      part.tests.parallelStream().forEach(test -> test.findReferences(testNames));
      export(part);
    }
  }

  private void export(Part part) throws IOException {
    Path folder = Files.createDirectories(Path.of(part.folder));
    ProvidedServices.write(part.classes, folder.resolve("provided"));
    try (ProjectClasses classes = new ProjectClasses(part.options.classPath)) {
      ThreadLocal<MutantFinder> finder =
          ThreadLocal.withInitial(() -> new MutantFinder(part.options, classes));
      List<ClassRecord> main = records(part.classes, false);
      Files.writeString(
          folder.resolve("code.json"), new Gson().toJson(Map.of("main", main, "test", part.tests)));
      List<String> unprobed = exportMain(part, main, classes, finder);
      List<WovenClass> tests = weave(part.tests, new HashMap<>(), classes, finder);
      writeArchive(folder.resolve("tests.zip"), tests);
      unprobed.addAll(unprobed(tests));
      Files.write(folder.resolve("unprobed.txt"), unprobed);
      Files.writeString(folder.resolve("copies.json"), new Gson().toJson(copies));
      copies.clear();
    }
  }

  /** Returns the names of the classes that took no probes. */
  private List<String> exportMain(
      Part part, List<ClassRecord> main, ProjectClasses classes, ThreadLocal<MutantFinder> finder)
      throws IOException {
    Path folder = Path.of(part.folder);
    MainPart written = part.same == null ? null : MainPart.copy(Path.of(part.same), folder, next);
    if (written == null) {
      String start = new Gson().toJson(next);
      List<WovenClass> woven = weave(main, findByClass(main, finder), classes, finder);
      writeMutants(folder, woven);
      writeArchive(folder.resolve("woven.zip"), woven);
      writeListings(folder.resolve("listings.zip"), woven);
      written = new MainPart(start, next, unprobed(woven));
    }
    written.write(folder);
    next = written.end;
    return written.unprobed;
  }

  private static List<String> unprobed(List<WovenClass> classes) {
    return classes.stream()
        .filter(each -> each.bytes == each.original)
        .map(each -> each.name.replace('/', '.'))
        .collect(toCollection(ArrayList::new));
  }

  private static Map<String, List<MutationDetails>> findByClass(
      List<ClassRecord> code, ThreadLocal<MutantFinder> finder) {
    // PIT also offers the classes for other Java versions, which no test can load from a folder.
    Set<String> own = code.stream().map(record -> record.name).collect(toSet());
    Collection<MutationDetails> found =
        new ArrayList<>(finder.get().code.getCodeUnderTestNames())
            .parallelStream()
                .filter(name -> own.contains(name.asJavaName()))
                .flatMap(name -> finder.get().mutantsOf(name).stream())
                .collect(toList());
    return finder.get().filterAcrossClasses(found).stream()
        .sorted(comparing(MutationDetails::getId))
        .collect(groupingBy(each -> each.getClassName().asJavaName()));
  }

  private static List<ClassRecord> records(List<String> folders, boolean areTests)
      throws IOException {
    List<ClassRecord> records = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (String folder : folders) {
      for (ClassRecord record : records(Path.of(folder), areTests)) {
        if (names.add(record.name)) {
          records.add(record);
        }
      }
    }
    return records;
  }

  private static List<ClassRecord> records(Path folder, boolean areTests) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    Map<Path, byte[]> classes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.collect(toList())) {
        if (file.toString().endsWith(".class") && Files.isRegularFile(file)) {
          classes.put(file, Files.readAllBytes(file));
        }
      }
    }
    // A class in another folder than its package's is a resource, or is for another Java version.
    return new ArrayList<>(classes.keySet())
        .parallelStream()
            .flatMap(
                file ->
                    ClassRecord.of(classes.get(file), areTests).stream()
                        .filter(each -> !each.name.equals("module-info"))
                        .filter(
                            each ->
                                file.equals(
                                    folder.resolve(each.name.replace('.', '/') + ".class"))))
            .collect(toList());
  }

  private List<WovenClass> weave(
      List<ClassRecord> code,
      Map<String, List<MutationDetails>> byClass,
      ProjectClasses classes,
      ThreadLocal<MutantFinder> finder) {
    List<ClassWeaver> weavers = new ArrayList<>();
    for (ClassRecord record : code) {
      List<MutationDetails> mutants = byClass.remove(record.name);
      weavers.add(new ClassWeaver(record, mutants == null ? List.of() : mutants, next, classes));
    }
    if (linksCopies) {
      inlining.link(weavers);
    }
    // Setting PIT up takes longer than weaving tests, which seldom need it.
    List<WovenClass> woven =
        weavers.parallelStream()
            .map(weaver -> weaver.weave(() -> finder.get().engine))
            .collect(toList());
    woven.stream()
        .flatMap(each -> each.copies.stream())
        .forEach(copy -> copies.add(new Wanted(copy.number, copy.details.getId())));
    return woven;
  }

  private static void writeMutants(Path folder, List<WovenClass> classes) throws IOException {
    Path unwoven = Files.createDirectories(folder.resolve("unwoven"));
    try (Writer table = Files.newBufferedWriter(folder.resolve("characteristics.csv"))) {
      table.write(Characteristics.HEADER);
      for (WovenClass woven : classes) {
        for (WovenMutant mutant : woven.mutants) {
          table.write(Characteristics.row(mutant));
        }
        for (Map.Entry<String, byte[]> swap : woven.swaps.entrySet()) {
          Files.write(unwoven.resolve(swap.getKey() + ".class"), swap.getValue());
        }
      }
    }
  }

  private static void writeListings(Path file, List<WovenClass> classes) throws IOException {
    try (ZipOutputStream archive =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      archive.setLevel(Deflater.BEST_SPEED);
      for (WovenClass woven : classes) {
        if (!woven.mutants.isEmpty()) {
          archive.putNextEntry(new ZipEntry(woven.name));
          archive.write(Listing.of(woven.original));
        }
      }
    }
  }

  private static void writeArchive(Path file, List<WovenClass> classes) throws IOException {
    try (ZipOutputStream archive =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      archive.setLevel(Deflater.BEST_SPEED);
      for (WovenClass woven : classes) {
        ZipEntry entry = new ZipEntry(woven.name);
        if (woven.mutants.isEmpty()) {
          // A worker puts such a class only in place of these very bytes, not of a namesake.
          entry.setComment(Integer.toString(Arrays.hashCode(woven.original)));
        }
        archive.putNextEntry(entry);
        archive.write(woven.bytes);
      }
    }
  }
}
