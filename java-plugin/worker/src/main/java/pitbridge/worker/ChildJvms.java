package pitbridge.worker;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.pitbridge.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Gives a JVM that a test starts the woven classes and the mutant, and reads what it reached. */
final class ChildJvms {
  private static final String PREFIX = "pitbridge.";
  private static final String REPORT = PREFIX + "child.report";
  private static final String MUTANT = PREFIX + "child.mutant";
  private static final String WATCHES_ALL = PREFIX + "child.watchesAll";
  private static final String ARCHIVES = PREFIX + "child.archives";
  private static final String SWAP_CLASS = PREFIX + "child.swapClass";
  private static final String SWAP_FILE = PREFIX + "child.swapFile";

  private final TestSettings settings;
  private final List<String> arguments = new ArrayList<>();
  private RandomAccessFile report;
  private boolean hasStarted;

  ChildJvms(TestSettings settings) {
    this.settings = settings;
    arguments.addAll(settings.agentArguments);
    arguments.add("-D" + REPORT + "=" + settings.childReport);
    arguments.add("-D" + ARCHIVES + "=" + String.join(File.pathSeparator, settings.wovenArchives));
  }

  /** Called in every JVM that has the agent, and does nothing in a worker. */
  static void joinParent() throws IOException {
    Properties given = System.getProperties();
    if (!given.containsKey(REPORT)) {
      return;
    }
    WovenClasses.load(List.of(given.getProperty(ARCHIVES).split(File.pathSeparator)));
    if (!given.getProperty(SWAP_FILE).isEmpty()) {
      WovenClasses.swapIn(given.getProperty(SWAP_CLASS), given.getProperty(SWAP_FILE));
    }
    // It stays open for as long as this JVM lives.
    FileOutputStream file = new FileOutputStream(given.getProperty(REPORT), true);
    Recorder.begin(Integer.getInteger(MUTANT), Boolean.getBoolean(WATCHES_ALL));
    Recorder.reportTo(
        mutant -> {
          try {
            file.write(ByteBuffer.allocate(Integer.BYTES).putInt(mutant).array());
          } catch (IOException failure) {
            throw new UncheckedIOException(failure);
          }
        });
  }

  /** Another JDK's launcher may be too old for the agent. */
  static boolean isThisJava(String program) {
    try {
      Path own = Path.of(System.getProperty("java.home"), "bin").toRealPath();
      boolean isBare = Path.of(program).getNameCount() == 1;
      String places = isBare ? System.getenv().getOrDefault("PATH", "") : "";
      for (String folder : places.split(File.pathSeparator)) {
        for (String suffix : List.of("", ".exe")) {
          Path found = Path.of(folder).resolve(program + suffix);
          if (Files.isRegularFile(found)) {
            Path real = found.toRealPath();
            return real.startsWith(own) && real.toString().matches(".*javaw?(\\.exe)?");
          }
        }
      }
      return false;
    } catch (IOException | InvalidPathException unknown) {
      return false;
    }
  }

  synchronized String[] withAgent(String[] command, Trial trial) throws IOException {
    if (report == null) {
      report = new RandomAccessFile(settings.childReport, "rw");
    }
    hasStarted = true;
    List<String> words = new ArrayList<>(List.of(command));
    words.addAll(1, arguments);
    words.addAll(
        1,
        List.of(
            "-D" + MUTANT + "=" + trial.mutant,
            "-D" + WATCHES_ALL + "=" + trial.watchesAll,
            "-D" + SWAP_CLASS + "=" + trial.swapClass,
            "-D" + SWAP_FILE + "=" + trial.swapFile));
    return words.toArray(new String[0]);
  }

  /** Hands on what the children have reached. Returns whether any was at work. */
  synchronized boolean drain() {
    boolean wasAtWork = hasStarted;
    hasStarted = false;
    try {
      while (report != null && report.length() - report.getFilePointer() >= Integer.BYTES) {
        Recorder.reachedElsewhere(report.readInt());
        wasAtWork = true;
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return wasAtWork;
  }
}
