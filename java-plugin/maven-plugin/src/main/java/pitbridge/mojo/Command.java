package pitbridge.mojo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Runs the Python side. */
final class Command {
  private Command() {}

  /** Passes on each line of both output streams as it comes, and returns the exit code. */
  static int run(List<String> words, Path folder, Consumer<String> output) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
    builder.environment().put("PYTHONIOENCODING", "utf-8");
    // With these, which CI servers set, progress would be redrawn in place inside Maven's log.
    builder.environment().keySet().removeAll(List.of("FORCE_COLOR", "TTY_COMPATIBLE"));
    Process process = builder.redirectErrorStream(true).start();
    // A cancelled job signals only Maven.
    Thread stop = new Thread(process::destroy);
    Runtime.getRuntime().addShutdownHook(stop);
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
      process.getOutputStream().close();
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        output.accept(line);
      }
      return process.waitFor();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the build was interrupted");
    } finally {
      process.destroy();
      cancel(stop);
    }
  }

  private static void cancel(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is already running.
    }
  }
}
