package pitbridge.worker;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;

/**
 * Asks the JUnit Platform for tests. Jupiter compares each case of a parameterised test with every
 * id that is asked for, which takes minutes for thousands, so many cases are asked for by number.
 */
final class Selectors {
  private static final int MOST_BY_ID = 50;
  private static final String CASE = "/[test-template-invocation:#";
  private static final Pattern OF_A_TEMPLATE =
      Pattern.compile(
          "(\\[engine:junit-jupiter]/\\[class:[^/]+/\\[test-template:[^/]+)"
              + Pattern.quote(CASE)
              + "\\d+]");

  private Selectors() {}

  static List<DiscoverySelector> of(List<String> names) {
    Map<String, List<String>> families = new LinkedHashMap<>();
    for (String name : names) {
      Matcher match = OF_A_TEMPLATE.matcher(name);
      String family = match.matches() ? match.group(1) : name;
      families.computeIfAbsent(family, unused -> new ArrayList<>()).add(name);
    }
    List<DiscoverySelector> selectors = new ArrayList<>();
    families.forEach(
        (family, ids) -> {
          if (ids.size() > MOST_BY_ID && hasIterations()) {
            selectors.add(byNumber(family, ids));
          } else {
            ids.forEach(id -> selectors.add(DiscoverySelectors.selectUniqueId(id)));
          }
        });
    return selectors;
  }

  private static DiscoverySelector byNumber(String template, List<String> ids) {
    List<UniqueId.Segment> segments = UniqueId.parse(template).getSegments();
    String method = segments.get(1).getValue() + "#" + segments.get(2).getValue();
    int start = template.length() + CASE.length();
    int[] places =
        ids.stream()
            .mapToInt(id -> Integer.parseInt(id.substring(start, id.length() - 1)) - 1)
            .toArray();
    return Iterations.select(DiscoverySelectors.selectMethod(method), places);
  }

  private static boolean hasIterations() {
    return DiscoverySelectors.class.getResource("IterationSelector.class") != null;
  }

  /** A class of its own, which is never loaded before Platform 1.9. */
  private static final class Iterations {
    static DiscoverySelector select(DiscoverySelector method, int[] places) {
      return DiscoverySelectors.selectIteration(method, places);
    }
  }
}
