package pitbridge.worker.minion;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.pitest.boot.HotSwapAgent;
import org.pitest.classpath.ClassloaderByteArraySource;
import org.pitest.mutationtest.engine.Mutant;
import org.pitest.mutationtest.engine.MutationIdentifier;
import org.pitest.mutationtest.environment.EnvironmentResetPlugin;
import org.pitest.mutationtest.environment.ResetEnvironment;
import org.pitest.mutationtest.execute.CatchNewClassLoadersTransformer;

/** Follows which mutant one of PIT's own JVMs is on, and can take it out and put it back. */
public final class CurrentMutant implements EnvironmentResetPlugin {
  private static Mutant mutant;
  private static int mutantsSoFar;
  private static boolean reachedTests;

  @Override
  public ResetEnvironment make() {
    return next -> {
      mutant = next;
      mutantsSoFar++;
      reachedTests = false;
    };
  }

  @Override
  public String description() {
    return "Tells pitbridge's check of kills which mutant is in place";
  }

  static boolean followsAnother() {
    return mutantsSoFar > 1;
  }

  /** PIT reports a JVM that never got as far as a test just as it reports a crash in one. */
  static void noteThatTestsBegan() {
    if (!reachedTests) {
      reachedTests = true;
      note("");
    }
  }

  /** Leaves pitbridge a line with the mutant's identity after {@code prefix}. */
  static void note(String prefix) {
    MutationIdentifier id = mutant.getDetails().getId();
    String identity =
        String.join(
            "|",
            id.getClassName().asJavaName(),
            id.getLocation().getMethodName(),
            id.getLocation().getMethodDesc(),
            id.getIndexes().stream().map(String::valueOf).collect(joining(" ")),
            id.getMutator());
    Path file = Path.of(System.getenv("PITBRIDGE_BEGUN"), "" + ProcessHandle.current().pid());
    try {
      Files.writeString(
          file,
          prefix + identity + "\n",
          UTF_8,
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static void takeOut() throws ClassNotFoundException {
    String name = mutant.getDetails().getClassName().asJavaName();
    swap(ClassloaderByteArraySource.fromContext().getBytes(name).orElseThrow());
  }

  static void putBack() throws ClassNotFoundException {
    swap(mutant.getBytes());
  }

  private static void swap(byte[] bytes) throws ClassNotFoundException {
    String name = mutant.getDetails().getClassName().asJavaName();
    CatchNewClassLoadersTransformer.setMutant(name.replace('.', '/'), bytes);
    HotSwapAgent.hotSwap(Class.forName(name, false, CurrentMutant.class.getClassLoader()), bytes);
  }
}
