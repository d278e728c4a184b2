package pitbridge.maven;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.model.Build;

/** The files in a module's output, as they are at one moment. */
final class BuiltFiles {
  private final Map<Path, List<Object>> stamps = new HashMap<>();

  BuiltFiles(Build build) throws IOException {
    add(Path.of(build.getDirectory()));
    add(Path.of(build.getOutputDirectory()));
    add(Path.of(build.getTestOutputDirectory()));
  }

  /** The names of those that have been written, made or deleted. */
  Set<String> changedSince(BuiltFiles earlier) {
    Set<String> names = new TreeSet<>();
    for (BuiltFiles side : List.of(this, earlier)) {
      side.stamps.keySet().stream()
          .filter(file -> !Objects.equals(stamps.get(file), earlier.stamps.get(file)))
          .forEach(file -> names.add(file.getFileName().toString()));
    }
    return names;
  }

  private void add(Path folder) throws IOException {
    Files.walkFileTree(
        folder,
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            stamps.put(file, List.of(attributes.lastModifiedTime(), attributes.size()));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path missingOrUnreadable, IOException failure) {
            return FileVisitResult.CONTINUE;
          }
        });
  }
}
