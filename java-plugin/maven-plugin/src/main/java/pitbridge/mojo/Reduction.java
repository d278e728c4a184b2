package pitbridge.mojo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;

/** Runs {@code pitbridge reduce}, and turns its output and exit code into Maven's. */
final class Reduction {
  private static final String ERROR = "error: ";
  private static final int GATE_FAILED = 1;
  private static final int GATE_UNDECIDED = 4;

  private Reduction() {}

  static void run(List<String> command, Path top, Log log)
      throws IOException, MojoFailureException {
    log.debug("Running " + String.join(" ", command));
    // An error is the command's last output. It goes into Maven's closing message.
    List<String> error = new ArrayList<>();
    int code =
        Command.run(
            command,
            top,
            line -> {
              if (line.startsWith(ERROR) || !error.isEmpty()) {
                error.add(line);
              } else {
                log.info(line);
              }
            });
    if (code != 0) {
      throw new MojoFailureException(error.isEmpty() ? meaning(code) : message(error));
    }
    error.forEach(log::warn);
  }

  private static String message(List<String> error) {
    String message = String.join("\n", error).substring(ERROR.length());
    return message.contains("--")
        ? message + "\nIn Maven, an option such as --fail-under is -Dpitbridge.failUnder."
        : message;
  }

  private static String meaning(int code) {
    switch (code) {
      case GATE_FAILED:
        return "The project does not pass the gate for mutation testing."
            + " The report named above shows which tests to write.";
      case GATE_UNDECIDED:
        return "The mutation gate is undecided. Raise the budget, so that more mutants run.";
      default:
        return "pitbridge ended with exit code " + code + ". Its output is above.";
    }
  }
}
