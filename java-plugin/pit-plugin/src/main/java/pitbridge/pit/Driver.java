package pitbridge.pit;

import com.google.gson.Gson;
import java.nio.file.Files;
import java.nio.file.Path;
import pitbridge.lifeline.Lifeline;

/** Runs one job that pitbridge wrote as JSON: {@code export|pass|classes FILE}. */
public final class Driver {
  private Driver() {}

  public static void main(String[] arguments) {
    Lifeline.attach();
    int exitCode = 0;
    try {
      String job = Files.readString(Path.of(arguments[1]));
      if (arguments[0].equals("export")) {
        new Gson().fromJson(job, MutantExport.class).run();
      } else if (arguments[0].equals("classes")) {
        new Gson().fromJson(job, MutantClasses.class).run();
      } else {
        new Gson().fromJson(job, PitPass.class).run();
      }
    } catch (Throwable failure) {
      failure.printStackTrace();
      Throwable cause = failure;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      System.err.println("[FATAL] " + cause.toString().replaceAll("\\s+", " "));
      exitCode = 1;
    }
    System.exit(exitCode);
  }
}
