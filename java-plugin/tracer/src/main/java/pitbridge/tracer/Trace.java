package pitbridge.tracer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import pitbridge.tracer.Frames.Frame;

/** What one trial did at a mutant and after it. {@code pitbridge/model/trace.py} has the fields. */
final class Trace {
  private static final int MOST_INNER_EXITS = 40;
  private static final int MOST_INFECTED_CALLS = 100;
  private static final int MOST_LATER_CALLS = 100;
  private static final int MOST_PRINTED = 2000;
  private static final int MOST_OPERANDS = 3;
  private static final int MOST_VISITS_READ = 1000;
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  final transient int mutant;

  private long visits;
  private long jumps;
  private int infections;
  private final List<List<String>> operands = new ArrayList<>();
  private List<String> infecting;
  private List<String> nearest;
  private double distance;
  private List<String> arguments;
  private final List<Exit> exits = new ArrayList<>();
  private final List<Exit> calls = new ArrayList<>();
  private final StringBuilder printed = new StringBuilder();

  private transient int outermostCalls;
  private transient int infectedCalls;
  private transient Class<?> mutatedClass;

  private static final class Exit {
    String method;
    int ordinal;
    int infection;
    String ending;
    Map<String, String> state;
    boolean isWhole;
    boolean isCut;
    Caller caller;
  }

  /** The innermost method of the tests on the stack. */
  private static final class Caller {
    String className;
    String file;
    int line;
    boolean isDirect;
  }

  Trace(int mutant) {
    this.mutant = mutant;
  }

  void enter(String method, Object receiver, Object[] given) {
    List<Frame> open = Frames.ofThisThread().open;
    Frame frame = new Frame(method, receiver, given);
    if (open.isEmpty()) {
      synchronized (this) {
        frame.ordinal = outermostCalls++;
      }
    }
    open.add(frame);
  }

  synchronized void visit(boolean infects, boolean isJump, Object[] pair) {
    visits++;
    jumps += isJump ? 1 : 0;
    if (pair != null) {
      noteOperands(infects, pair[0], pair[1]);
    }
    if (!infects || infections == Integer.MAX_VALUE) {
      return;
    }
    if (++infections == 1) {
      mutatedClass =
          STACK.walk(all -> all.filter(Trace::isOwn).findFirst().orElseThrow()).getDeclaringClass();
    }
    List<Frame> open = Frames.ofThisThread().open;
    for (int depth = open.size() - 1; depth >= 0 && open.get(depth).infection == 0; depth--) {
      open.get(depth).infection = infections;
    }
  }

  synchronized void calling(Object[] given) {
    if (arguments == null) {
      arguments = reading(() -> State.briefly(given));
    }
  }

  synchronized void print(int octet) {
    if (infections > 0 && printed.length() < MOST_PRINTED) {
      printed.append((char) (octet & 0xFF));
    }
  }

  void exit(String ending, Object value) {
    List<Frame> open = Frames.ofThisThread().open;
    if (open.isEmpty()) {
      return;
    }
    Frame frame = open.remove(open.size() - 1);
    if (frame.infection > 0 || open.isEmpty()) {
      record(frame, open.isEmpty(), ending, value);
    }
  }

  private synchronized void record(Frame frame, boolean isOutermost, String ending, Object value) {
    boolean isInner = frame.infection > 0 && exits.size() < MOST_INNER_EXITS;
    boolean isCall =
        isOutermost
            && infections > 0
            && (frame.infection > 0
                ? infectedCalls < MOST_INFECTED_CALLS
                : calls.size() - infectedCalls < MOST_LATER_CALLS);
    if (!isInner && !isCall) {
      return;
    }
    Exit exit = new Exit();
    exit.method = frame.method;
    exit.ordinal = frame.ordinal;
    exit.infection = frame.infection;
    exit.ending = ending;
    State state = reading(() -> stateAtEnd(frame, ending, value));
    exit.state = state.values;
    exit.isWhole = state.isWhole;
    exit.isCut = state.isCut;
    if (isInner) {
      exits.add(exit);
    }
    if (isCall) {
      exit.caller = caller();
      infectedCalls += frame.infection > 0 ? 1 : 0;
      calls.add(exit);
    }
  }

  private State stateAtEnd(Frame frame, String ending, Object value) {
    State state = new State();
    if (!ending.equals("ended")) {
      state.add("result", value);
    }
    if (frame.receiver != null) {
      state.add("this", frame.receiver);
    }
    for (int place = 0; place < frame.arguments.length; place++) {
      state.add("argument" + (place + 1), frame.arguments[place]);
    }
    if (frame.infection > 0) {
      state.addStatics(mutatedClass);
    }
    return state;
  }

  private void noteOperands(boolean infects, Object left, Object right) {
    Supplier<List<String>> shown = () -> reading(() -> State.briefly(left, right));
    if (infects && infecting == null) {
      infecting = shown.get();
    }
    if (operands.size() < MOST_OPERANDS && visits <= MOST_VISITS_READ) {
      List<String> pair = shown.get();
      if (!operands.contains(pair)) {
        operands.add(pair);
      }
    }
    if (left instanceof Number && right instanceof Number) {
      double gap = Math.abs(((Number) left).doubleValue() - ((Number) right).doubleValue());
      if (Double.isFinite(gap) && (nearest == null || gap < distance)) {
        nearest = shown.get();
        distance = gap;
      }
    }
  }

  private static Caller caller() {
    Caller caller = new Caller();
    caller.isDirect = true;
    return STACK.walk(
        all -> {
          // The first of the project's frames is the one that is ending.
          Iterable<StackWalker.StackFrame> outward =
              all.dropWhile(each -> !isOwn(each)).skip(1)::iterator;
          for (StackWalker.StackFrame each : outward) {
            if (Fields.TEST_CLASSES.contains(each.getClassName().replace('.', '/'))) {
              caller.className = each.getClassName();
              caller.file = each.getFileName();
              caller.line = each.getLineNumber();
              return caller;
            }
            caller.isDirect &= isOwn(each);
          }
          return null;
        });
  }

  private static boolean isOwn(StackWalker.StackFrame frame) {
    return Fields.OWN_CLASSES.contains(frame.getClassName().replace('.', '/'));
  }

  private static <T> T reading(Supplier<T> read) {
    Frames frames = Frames.ofThisThread();
    frames.isReading = true;
    try {
      return read.get();
    } finally {
      frames.isReading = false;
    }
  }
}
