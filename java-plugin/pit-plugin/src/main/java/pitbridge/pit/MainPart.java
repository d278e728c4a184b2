package pitbridge.pit;

import static java.util.stream.Collectors.toList;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import pitbridge.pit.weaving.ClassWeaver;

/**
 * The part of a module's export that comes from its main classes. An edit of tests leaves it alone.
 */
final class MainPart {
  private static final String FILE = "main.json";

  /** The numbers that were next before it, and after it. Its woven classes hold those between. */
  private final String start;

  final ClassWeaver.Numbers end;
  final List<String> unprobed;

  MainPart(String start, ClassWeaver.Numbers end, List<String> unprobed) {
    this.start = start;
    this.end = end;
    this.unprobed = unprobed;
  }

  /** Null if its numbers no longer fit, as when an earlier module's tests have another method. */
  static MainPart copy(Path from, Path to, ClassWeaver.Numbers next) throws IOException {
    MainPart part = new Gson().fromJson(Files.readString(from.resolve(FILE)), MainPart.class);
    if (!part.start.equals(new Gson().toJson(next))) {
      return null;
    }
    for (String name : List.of("characteristics.csv", "woven.zip", "listings.zip", "unwoven")) {
      try (Stream<Path> files = Files.walk(from.resolve(name))) {
        for (Path file : files.collect(toList())) {
          Files.copy(file, to.resolve(from.relativize(file)));
        }
      }
    }
    return part;
  }

  void write(Path folder) throws IOException {
    Files.writeString(folder.resolve(FILE), new Gson().toJson(this));
  }
}
