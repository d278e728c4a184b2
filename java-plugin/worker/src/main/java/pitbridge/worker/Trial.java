package pitbridge.worker;

import java.io.IOException;
import java.pitbridge.LoopGuard;
import java.util.ArrayList;
import java.util.List;

/** A request to run some tests, on a mutant or on the original. */
final class Trial {
  final int mutant;
  final boolean watchesAll;
  final boolean restoresDefaults;
  final boolean inPitsOrder;

  /** For a mutant that could not be woven: its class, and the file that holds PIT's version. */
  final String swapClass;

  final String swapFile;

  /** A trial in which every thread has waited this long has hung. */
  final long patienceNanos;

  final LoopGuard.Limit[] loopLimits;
  final List<TestName> tests = new ArrayList<>();

  Trial(Channel channel) throws IOException {
    mutant = (int) channel.readNumber();
    watchesAll = channel.readFlag();
    restoresDefaults = channel.readFlag();
    inPitsOrder = channel.readFlag();
    swapClass = channel.readText();
    swapFile = channel.readText();
    patienceNanos = channel.readNumber();
    loopLimits = new LoopGuard.Limit[(int) channel.readNumber()];
    for (int i = 0; i < loopLimits.length; i++) {
      loopLimits[i] = new LoopGuard.Limit(channel.readNumber(), channel.readNumber());
    }
    for (long left = channel.readNumber(); left > 0; left--) {
      tests.add(new TestName(channel.readText(), channel.readText()));
    }
  }
}
