package pitbridge.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/**
 * Stands first on the command line of Surefire's test JVM, so that the rest of that line becomes
 * its arguments. It copies the files that they name, which Surefire deletes afterwards.
 */
public final class ForkRecorder {
  /** The tests, the class path and the provider. */
  public static final String BOOTER = "booter";

  public static final String SYSTEM_PROPERTIES = "system-properties";
  public static final String MODULE_ARGUMENTS = "module-arguments";
  public static final String WORKING_FOLDER = "working-folder";

  private ForkRecorder() {}

  /** Each fork gets a numbered folder beside this class's package. */
  public static void main(String[] arguments) throws IOException {
    Path records = Paths.get(System.getProperty("java.class.path"));
    int number = 0;
    while (Files.exists(records.resolve(String.valueOf(number)))) {
      number++;
    }
    Path record = Files.createDirectory(records.resolve(String.valueOf(number)));
    Path folder = Paths.get(System.getProperty("user.dir"));
    Files.write(record.resolve(WORKING_FOLDER), folder.toString().getBytes(UTF_8));
    for (String argument : arguments) {
      Path path = folder.resolve(argument.replaceFirst("^@", ""));
      if (argument.startsWith("@")) {
        Files.copy(path, record.resolve(MODULE_ARGUMENTS));
      } else if (Files.isDirectory(path)) {
        folder = path;
      } else if (Files.isRegularFile(path) && !argument.endsWith(".jar")) {
        boolean isFirst = !Files.exists(record.resolve(BOOTER));
        Files.copy(path, record.resolve(isFirst ? BOOTER : SYSTEM_PROPERTIES));
      }
    }
  }
}
