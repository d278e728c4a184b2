package pitbridge.tracer;

import java.util.Arrays;

/** Where one thread is in the project's code. */
final class CallStack {
  private static final ThreadLocal<CallStack> OF_THREAD = ThreadLocal.withInitial(CallStack::new);

  /** Saves the look-up while one thread does all the work. */
  private static CallStack lastUsed = OF_THREAD.get();

  private final Thread thread = Thread.currentThread();
  private int[] methods = new int[64];
  private int depth;

  /** Above zero while this thread runs code that says nothing about the test. */
  int pauses;

  /** How many JDBC calls are open: a connection pool's statement calls the driver's. */
  int openStatements;

  /** The outermost open call, if it is being kept. */
  Execution.Call call;

  static CallStack current() {
    CallStack stack = lastUsed;
    if (stack.thread != Thread.currentThread()) {
      stack = OF_THREAD.get();
      lastUsed = stack;
    }
    return stack;
  }

  int depth() {
    return depth;
  }

  int innermost() {
    return methods[depth - 1];
  }

  void push(int method) {
    if (depth == methods.length) {
      methods = Arrays.copyOf(methods, 2 * depth);
    }
    methods[depth++] = method;
  }

  /** Also drops what lies above the method: a stack overflow can swallow an exit. */
  void pop(int method) {
    for (int i = depth - 1; i >= 0; i--) {
      if (methods[i] == method) {
        depth = i;
        return;
      }
    }
  }
}
