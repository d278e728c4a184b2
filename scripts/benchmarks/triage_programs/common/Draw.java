package generated;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded choices for the drivers' inputs. */
final class Draw {
  private static final String[] WORDS =
      ("apple river stone window garden paper silver winter market bridge candle forest Oslo Lima "
              + "Cairo Quito north south order ticket lamp salt maple otter pilot radio tulip wagon")
          .split(" ");

  private final Random random = new Random(1);

  boolean chance(double share) {
    return random.nextDouble() < share;
  }

  int between(int least, int most) {
    return least + random.nextInt(most - least + 1);
  }

  String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** From 0. By Zipf's law, as in real use: the first is twice as likely as the second. */
  int rank(int choices) {
    while (true) {
      int rank = random.nextInt(choices);
      if (chance(1.0 / (rank + 1))) {
        return rank;
      }
    }
  }

  String common(String... choices) {
    return choices[rank(choices.length)];
  }

  String maybe(double share, String text) {
    return chance(share) ? text : "";
  }

  String word() {
    return any(WORDS);
  }

  String digits(int count) {
    return several(count, count, "", () -> "" + between(0, 9));
  }

  String several(int least, int most, String separator, Supplier<String> part) {
    return Stream.generate(part).limit(between(least, most)).collect(Collectors.joining(separator));
  }

  /** With this chance, a character is dropped, doubled or replaced, or the text is cut short. */
  String mistyped(double share, String text) {
    if (text.isEmpty() || !chance(share)) {
      return text;
    }
    int at = random.nextInt(text.length());
    String own = text.substring(at, at + 1);
    String typed = any("", own + own, any("x", "0", "7", " ", ".", "-", "\"", "_", ":", "("));
    return text.substring(0, at) + (chance(0.15) ? "" : typed + text.substring(at + 1));
  }
}
