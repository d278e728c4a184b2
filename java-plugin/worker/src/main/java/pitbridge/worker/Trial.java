package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.LoopGuard;
import java.pitbridge.Recorder;
import java.util.ArrayList;
import java.util.List;

/** A request to run some tests, on a mutant or on the original. */
final class Trial {
  final int mutant;
  final boolean watchesAll;
  final boolean inNewLoader;

  /** It starts with the JVM defaults that have this digest, and its changes to them are undone. */
  final boolean setsDefaults;

  final long defaults;

  final boolean stopsAtFailure;
  final boolean keepsState;
  final boolean mayCallDirectly;

  /** The JVM ends if it meets a long computation, which one that optimises would do sooner. */
  final boolean yieldsComputations;

  /** For a mutant that could not be woven: its class, and the file that holds PIT's version. */
  final String swapClass;

  final String swapFile;

  /** A trial in which every thread has waited this long has hung. */
  final long waitLimitNanos;

  final LoopGuard.Limit[] oneLoop;
  final LoopGuard.Limit[] allTurns;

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
    watchesAll = channel.readFlag();
    inNewLoader = channel.readFlag();
    setsDefaults = channel.readFlag();
    defaults = channel.readNumber();
    stopsAtFailure = channel.readFlag();
    keepsState = channel.readFlag();
    mayCallDirectly = channel.readFlag();
    yieldsComputations = channel.readFlag();
    swapClass = channel.readText();
    swapFile = channel.readText();
    waitLimitNanos = channel.readNumber();
    oneLoop = readLimits(channel);
    allTurns = readLimits(channel);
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
