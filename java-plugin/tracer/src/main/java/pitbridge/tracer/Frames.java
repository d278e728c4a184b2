package pitbridge.tracer;

import java.util.ArrayList;
import java.util.List;

/** The project's methods that one thread is in, while a mutant is watched. */
final class Frames {
  private static final ThreadLocal<Frames> OF_THREAD = ThreadLocal.withInitial(Frames::new);

  /** The outermost first. */
  final List<Frame> open = new ArrayList<>();

  boolean isReading;
  Object[] compared;

  static final class Frame {
    final String method;
    final Object receiver;
    final Object[] arguments;

    /** For an outermost frame, how many came before it in the trial. */
    int ordinal;

    /** The first infection that happened inside it, counted from 1. */
    int infection;

    Frame(String method, Object receiver, Object[] arguments) {
      this.method = method;
      this.receiver = receiver;
      this.arguments = arguments;
    }
  }

  static Frames ofThisThread() {
    return OF_THREAD.get();
  }
}
