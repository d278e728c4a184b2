package pitbridge.pit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import pitbridge.lifeline.Lifeline;

/**
 * Runs the jobs that pitbridge writes as JSON. With {@code KIND FILE} it runs one. Without, it
 * stays, takes such a pair from each line of its input, and answers each with a line.
 */
public final class Driver {
  private Driver() {}

  public static void main(String[] arguments) throws IOException {
    Lifeline.attach();
    if (arguments.length > 0) {
      System.exit(run(arguments[0], arguments[1]) ? 0 : 1);
    }
    PrintStream answers = System.out;
    System.setOut(System.err);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      String[] request = new Gson().fromJson(line, String[].class);
      answers.println(run(request[0], request[1]) ? "pitbridge: done" : "pitbridge: failed");
      answers.flush();
      if (request[0].equals("export")) {
        // Weaving loads each class to verify it, and only a full collection unloads those.
        System.gc();
      }
    }
    System.exit(0);
  }

  private static boolean run(String kind, String file) {
    try {
      String job = Files.readString(Path.of(file));
      if (kind.equals("export")) {
        new Gson().fromJson(job, MutantExport.class).run();
      } else if (kind.equals("compile")) {
        new Gson().fromJson(job, Compilation.class).run();
      } else if (kind.equals("pool")) {
        new Gson().fromJson(job, PoolClasses.class).run();
      } else if (kind.equals("classes")) {
        new Gson().fromJson(job, MutantClasses.class).run();
      } else {
        new Gson().fromJson(job, PitPass.class).run();
      }
      return true;
    } catch (Throwable failure) {
      failure.printStackTrace();
      Throwable cause = failure;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      System.err.println("[FATAL] " + cause.toString().replaceAll("\\s+", " "));
      return false;
    }
  }
}
