package sample.paths;

import java.util.HashMap;
import java.util.Map;

/** Asks nested maps and lists for values, as in {@code sum(books[year > 2000]/price)}. */
public final class Query {
  private static final int MOST_KEPT = 500;
  private static final Map<String, Node> PARSED = new HashMap<>();

  private Query() {}

  public static Object valueOf(String query, Object data) {
    return parsed(query).valueIn(data);
  }

  private static synchronized Node parsed(String query) {
    if (PARSED.size() >= MOST_KEPT) {
      PARSED.clear();
    }
    return PARSED.computeIfAbsent(query, Parser::parse);
  }
}
