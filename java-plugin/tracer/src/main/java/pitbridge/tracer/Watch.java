package pitbridge.tracer;

import com.google.gson.Gson;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Follows one mutant's instruction through a trial, so that its survival can be explained. Woven
 * code calls the public methods. Its other end is {@code pitbridge/jvms/tracer.py}.
 */
public final class Watch {
  /** Null between trials. */
  private static volatile Trace trace;

  private Watch() {}

  /** {@code file} holds the number of the mutant to watch. */
  static void begin(Path file) {
    try {
      trace = new Trace(Integer.parseInt(Files.readString(file)));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static void end(Path file) {
    Trace ended = trace;
    trace = null;
    try (OutputStream stream = new FileOutputStream(file.toFile())) {
      synchronized (ended) {
        stream.write(new Gson().toJson(ended).getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static OutputStream console() {
    return new OutputStream() {
      @Override
      public void write(int octet) {
        Trace now = trace;
        if (now != null) {
          now.print(octet);
        }
      }
    };
  }

  public static void enter(String method, Object receiver, Object[] arguments) {
    Trace now = active();
    if (now != null) {
      now.enter(method, receiver, arguments);
    }
  }

  public static void returned(Object value) {
    exit("returned", value);
  }

  public static void ended() {
    exit("ended", null);
  }

  public static void threw(Throwable thrown) {
    exit("threw", thrown);
  }

  /** Longs and reals are compared before their jump, whose probe sees only the sign. */
  public static void compared(Object left, Object right) {
    Frames.ofThisThread().compared = new Object[] {left, right};
  }

  /** {@code probed} are the arguments of a probe, of which the last is its mutant. */
  public static void visit(Object[] probed, boolean followsComparison) {
    Trace now = active();
    if (now != null && probed[probed.length - 1].equals(now.mutant)) {
      Object[] operands = followsComparison ? Frames.ofThisThread().compared : probed;
      now.visit(
          Operands.infect(probed), Operands.jump(probed), probed.length == 1 ? null : operands);
    }
  }

  /** Before the call that the mutant removes or replaces. */
  public static void calling(Object[] arguments, int mutant) {
    Trace now = active();
    if (now != null && mutant == now.mutant) {
      now.calling(arguments);
    }
  }

  private static void exit(String ending, Object value) {
    Trace now = active();
    if (now != null) {
      now.exit(ending, value);
    }
  }

  /** Reading a collection can run the project's code, which is no part of the test. */
  private static Trace active() {
    return Frames.ofThisThread().isReading ? null : trace;
  }
}
