package pitbridge.mojo;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoFailureException;

/** The pitbridge command on this machine, once it is known to fit the plugin. */
final class Installation {
  private static final int MOST_LINES_SHOWN = 5;

  /** Of what {@code ModuleDescription} writes. */
  private static final int DESCRIPTION_FORMAT = 2;

  final String program;
  private final Map<String, String> facts = new HashMap<>();

  private Installation(String program, String answer) {
    this.program = program;
    answer
        .lines()
        .map(line -> line.split("=", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> facts.put(parts[0], parts[1]));
  }

  /** {@code answers} holds what programs have said before in this build. */
  static Installation find(String executable, Path top, String version, Map<String, String> answers)
      throws MojoFailureException {
    boolean isPath = executable.contains("/") || executable.contains(File.separator);
    String program = isPath ? top.resolve(executable).normalize().toString() : executable;
    if (!answers.containsKey(program)) {
      answers.put(program, ask(program, top, version));
    }
    Installation installation = new Installation(program, answers.get(program));
    String found = installation.facts.get("version");
    if (found == null) {
      throw refusal(program + " is not pitbridge.", version);
    }
    if (!found.equals(version)) {
      throw refusal(
          String.format(
              "%s is pitbridge %s, but this plugin is %s.\n"
                  + "To move the build to %2$s, run `pitbridge install-maven-plugin`"
                  + " and change the plugin's version in the pom.",
              program, found, version),
          version);
    }
    return installation;
  }

  private static String ask(String program, Path top, String version) throws MojoFailureException {
    List<String> lines = new ArrayList<>();
    int code;
    try {
      code =
          Command.run(
              List.of(program, "describe-installation", "--descriptions=" + DESCRIPTION_FORMAT),
              top,
              lines::add);
    } catch (IOException failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      throw refusal("Cannot start " + program + " (" + cause.getMessage() + ").", version);
    }
    if (code != 0) {
      List<String> last = lines.subList(Math.max(lines.size() - MOST_LINES_SHOWN, 0), lines.size());
      throw refusal(
          program + " ended with exit code " + code + ".\n  " + String.join("\n  ", last), version);
    }
    return String.join("\n", lines);
  }

  private static MojoFailureException refusal(String cause, String version) {
    return new MojoFailureException(
        String.format(
            "%s\nTo install pitbridge %s, which needs Python 3.11 or later, run"
                + " `pipx install --force pitbridge-%2$s-py3-none-any.whl`, or give pipx a checkout"
                + " of that version.\n"
                + "If it is not on the PATH, pass -Dpitbridge.executable=PATH."
                + " To build without it, pass -Dpitbridge.skip.",
            cause, version));
  }
}
