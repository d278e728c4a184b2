package pitbridge.tracer;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What one test has done so far. Counting takes no lock, which keeps hot loops fast: tests with
 * several threads may lose some counts.
 */
final class Execution {
  private static final int MOST_STEPS = 400;
  private static final int MOST_CALLS = 40;
  private static final int MOST_PRINTED_BYTES = 4096;

  /** Between tests this is an execution that nobody reads. */
  static volatile Execution current = new Execution();

  /** A call from the test into the project. */
  static final class Call {
    final int method;
    final List<String> arguments = new ArrayList<>();
    String result = "";

    Call(int method) {
      this.method = method;
    }
  }

  final List<String> arguments = new ArrayList<>();
  final List<Call> calls = new ArrayList<>();
  final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  /** By site. */
  int[] counts = new int[Sites.count()];

  /** Stands for the steps that were not kept. */
  long laterStepsHash;

  boolean assertionFailed;
  private final int[] steps = new int[MOST_STEPS];
  private int stepCount;
  private boolean insideTestMethod;

  static void begin() {
    current = new Execution();
  }

  static Execution end() {
    Execution ended = current;
    begin();
    return ended;
  }

  void count(int site, int times) {
    int[] known = counts;
    if (site >= known.length) {
      known = Arrays.copyOf(known, Sites.count());
      counts = known;
    }
    known[site] = (int) Math.min((long) known[site] + times, Integer.MAX_VALUE);
  }

  void step(int method, boolean enters) {
    int position = stepCount;
    if (position < MOST_STEPS) {
      steps[position] = enters ? method : ~method;
      stepCount = position + 1;
    } else {
      laterStepsHash = laterStepsHash * 1_000_003 + Sites.get(method).hash + (enters ? 1 : 0);
    }
  }

  /** Entries as sites, and exits as their complements. */
  int[] steps() {
    return Arrays.copyOf(steps, stepCount);
  }

  /** Null once enough calls have been kept. */
  Call newCall(int method) {
    if (calls.size() >= MOST_CALLS) {
      return null;
    }
    Call call = new Call(method);
    synchronized (this) {
      calls.add(call);
    }
    return call;
  }

  /** False if a test method is already running, and has called this one as a helper. */
  synchronized boolean enterTestMethod() {
    if (insideTestMethod) {
      return false;
    }
    insideTestMethod = true;
    // The set-up's calls are the same for a whole class, and would crowd out the test's own.
    calls.clear();
    return true;
  }

  synchronized void addArgument(String value) {
    arguments.add(value);
  }

  synchronized void print(byte[] bytes, int offset, int length) {
    printed.write(bytes, offset, Math.min(length, MOST_PRINTED_BYTES - printed.size()));
  }
}
