package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.LoopGuard;
import java.pitbridge.Recorder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A request to run some tests. {@code pitbridge/model/trial.py} describes the fields. */
final class Trial {
  /** Where the project's classes come from. Sent by name. */
  enum Loader {
    SAME,
    NEW_CONTEXTS,
    THROWAWAY,
    RENEWED,
    SECOND,
    SECOND_RENEWED
  }

  final int mutant;
  final Loader loader;
  final boolean watchesAll;
  final boolean stopsAtFailure;
  final boolean mayCallDirectly;
  final boolean endsSession;
  final boolean collectsGarbage;
  final boolean closesContexts;

  /** Null to go on with the defaults that the last trial left. */
  final Map<String, String> defaults;

  final BitSet holders;

  /** For a mutant that could not be woven: its class, and the file that holds PIT's version. */
  final String swapClass;

  final String swapFile;
  final long waitLimitNanos;
  final long patienceNanos;
  final long longTestNanos;
  final LoopGuard.Limit[] oneLoop;
  final LoopGuard.Limit[] allTurns;
  final Set<String> skipped;

  /** In the order in which they run. */
  final List<Part> parts = new ArrayList<>();

  /** Tests and groups of one class, as their framework names them. No names mean all. */
  static final class Part {
    final String testClass;
    final List<String> names;

    Part(Channel channel) throws IOException {
      testClass = channel.readText();
      names = channel.readTexts();
    }
  }

  Trial(Channel channel) throws IOException {
    mutant = (int) channel.readNumber();
    loader = Loader.valueOf(channel.readText());
    watchesAll = channel.readFlag();
    stopsAtFailure = channel.readFlag();
    mayCallDirectly = channel.readFlag();
    endsSession = channel.readFlag();
    collectsGarbage = channel.readFlag();
    closesContexts = channel.readFlag();
    defaults = channel.readFlag() ? channel.readPairs() : null;
    holders = BitSet.valueOf(channel.readBytes());
    swapClass = channel.readText();
    swapFile = channel.readText();
    waitLimitNanos = channel.readNumber();
    patienceNanos = channel.readNumber();
    longTestNanos = channel.readNumber();
    oneLoop = readLimits(channel);
    allTurns = readLimits(channel);
    skipped = Set.copyOf(channel.readTexts());
    for (long left = channel.readNumber(); left > 0; left--) {
      parts.add(new Part(channel));
    }
  }

  boolean isOnMutant() {
    return mutant != Recorder.NO_MUTANT;
  }

  private static LoopGuard.Limit[] readLimits(Channel channel) throws IOException {
    LoopGuard.Limit[] limits = new LoopGuard.Limit[(int) channel.readNumber()];
    for (int i = 0; i < limits.length; i++) {
      limits[i] = new LoopGuard.Limit(channel.readNumber(), channel.readNumber());
    }
    return limits;
  }
}
