package pitbridge.pit.weaving;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.ClassNode;

/**
 * Where a Kotlin class's inlined code came from. The compiler gives such code line numbers past the
 * end of the file, and maps them to their sources in the format of JSR 45.
 */
final class SourceMap {
  private static final Pattern FILE = Pattern.compile("(?m)^\\+ (\\d+) (.+)\\n(.+)$");
  private static final Pattern LINES = Pattern.compile("(?m)^(\\d+)#(\\d+)(?:,(\\d+))?:(\\d+)");

  private final Map<Integer, Origin> origins = new HashMap<>();

  /** A line of the class that code was inlined from. */
  static final class Origin {
    final String className;
    final String file;
    final int line;

    Origin(String className, String file, int line) {
      this.className = className;
      this.file = file;
      this.line = line;
    }
  }

  SourceMap(ClassNode tree) {
    // A second section tells where each inlined call stands, which only a debugger needs.
    String map = tree.sourceDebug == null ? "" : tree.sourceDebug.split("\\*S KotlinDebug")[0];
    Map<String, Origin> files = new HashMap<>();
    for (Matcher file = FILE.matcher(map); file.find(); ) {
      files.put(file.group(1), new Origin(file.group(3), file.group(2), 0));
    }
    // An anonymous class of an inline function is copied whole, and keeps its line numbers.
    boolean isCopy = tree.name.contains("$inlined$");
    for (Matcher lines = LINES.matcher(map); lines.find(); ) {
      Origin file = files.get(lines.group(2));
      int from = Integer.parseInt(lines.group(1));
      int to = Integer.parseInt(lines.group(4));
      int count = lines.group(3) == null ? 1 : Integer.parseInt(lines.group(3));
      boolean isOwn = !isCopy && from == to && lines.group(2).equals("1");
      for (int step = 0; step < count && file != null && !isOwn; step++) {
        origins.put(to + step, new Origin(file.className, file.file, from + step));
      }
    }
  }

  /** Null for a line of the class's own code. */
  Origin originOf(int line) {
    return origins.get(line);
  }
}
