package pitbridge.probe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.pitbridge.StateDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

class StateDigestTest {
  private static Object held;

  private static final class Link {
    Link next;
    int value;

    @Override
    public int hashCode() {
      throw new AssertionError("the project's code must not run");
    }

    @Override
    public boolean equals(Object other) {
      throw new AssertionError("the project's code must not run");
    }
  }

  private static long digestOf(Object value) {
    held = value;
    return StateDigest.ofStaticFields(StateDigestTest.class, false);
  }

  @Test
  void fieldsThatWereNeverSetGiveZero() {
    assertEquals(0, digestOf(null));
  }

  @Test
  void changeDeepInsideIsSeenThroughACycle() {
    Link link = new Link();
    link.next = new Link();
    link.next.next = link;
    long before = digestOf(List.of(Map.of("key", link)));

    link.next.value = 1;

    assertNotEquals(before, digestOf(List.of(Map.of("key", link))));
  }

  @Test
  void orderMattersInAListAndNotInAHashMap() {
    Map<String, Integer> small = new HashMap<>(Map.of("a", 1, "q", 2));
    Map<String, Integer> large = new HashMap<>(4096);
    large.putAll(small);

    assertEquals(digestOf(small), digestOf(large));
    assertNotEquals(digestOf(List.of(1, 2)), digestOf(List.of(2, 1)));
  }

  @Test
  void addingAndRemovingAgainIsNoChange() {
    List<String> list = new ArrayList<>(List.of("a"));
    long before = digestOf(list);

    list.add("b");
    list.remove("b");

    assertEquals(before, digestOf(list));
  }

  @Test
  void threadLocalIsReadWithoutBeingFilled() {
    ThreadLocal<int[]> local = ThreadLocal.withInitial(() -> new int[1]);
    long empty = digestOf(local);
    local.get();
    long filled = digestOf(local);
    local.get()[0]++;

    assertNotEquals(empty, filled);
    assertNotEquals(filled, digestOf(local));
  }

  @Test
  void whatALambdaCapturedCounts() {
    int[] captured = {1};
    IntSupplier lambda = () -> captured[0];
    long before = digestOf(lambda);

    captured[0]++;

    assertNotEquals(before, digestOf(lambda));
  }

  @Test
  void systemPropertyChangesTheDefaults() {
    long before = StateDigest.ofJvmDefaults();
    System.setProperty("pitbridge.example", "on");
    long changed = StateDigest.ofJvmDefaults();
    System.clearProperty("pitbridge.example");

    assertNotEquals(before, changed);
    assertEquals(before, StateDigest.ofJvmDefaults());
  }
}
