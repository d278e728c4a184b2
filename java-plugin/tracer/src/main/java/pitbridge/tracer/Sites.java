package pitbridge.tracer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers everything that can be counted. A class that is loaded twice gets the same numbers. */
public final class Sites {
  /** Sent by name. */
  public enum Kind {
    METHOD,
    PREDICATE,
    READ,
    WRITE
  }

  static final class Site {
    final Kind kind;
    final String owner;
    final String text;

    /** Unlike the site's number, this is the same in every worker. */
    final int hash;

    /** On a switch's first site: its cases, in rising order. */
    int[] cases;

    Site(Kind kind, String owner, String text) {
      this.kind = kind;
      this.owner = owner;
      this.text = text;
      this.hash = (owner + text).hashCode();
    }
  }

  private static final Map<List<Object>, Integer> NUMBERS = new HashMap<>();
  private static volatile Site[] sites = new Site[1024];
  private static volatile int count;

  private Sites() {}

  /** Gives the texts consecutive numbers, and returns the first. */
  public static synchronized int register(Kind kind, String owner, List<String> texts) {
    Integer known = NUMBERS.putIfAbsent(List.of(kind, owner, texts), count);
    if (known != null) {
      return known;
    }
    int first = count;
    if (first + texts.size() > sites.length) {
      sites = Arrays.copyOf(sites, 2 * (first + texts.size()));
    }
    for (int i = 0; i < texts.size(); i++) {
      sites[first + i] = new Site(kind, owner, texts.get(i));
    }
    count += texts.size();
    return first;
  }

  /** {@code texts} holds the default first, and then one for each case. */
  public static int registerSwitch(String owner, List<String> texts, int[] cases) {
    int first = register(Kind.PREDICATE, owner, texts);
    get(first).cases = cases.clone();
    return first;
  }

  static Site get(int number) {
    return sites[number];
  }

  static int count() {
    return count;
  }
}
