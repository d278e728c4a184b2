package pitbridge.probe;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.pitbridge.Snapshot;
import org.junit.jupiter.api.Test;

class SnapshotTest {
  private static Link held;
  private static long count;

  private static final class Link {
    final int[] values = {1, 2};
    Link next;
  }

  @Test
  void contentsGoBackIntoTheSameObjects() throws IllegalAccessException {
    Link first = new Link();
    first.next = first;
    held = first;
    count = 7;
    Snapshot snapshot = Snapshot.of(SnapshotTest.class, null);
    first.values[1] = 9;
    first.next = held = new Link();
    count = 8;

    snapshot.restore();

    assertSame(first, held);
    assertSame(first, first.next);
    assertArrayEquals(new int[] {1, 2}, first.values);
    assertEquals(7, count);
  }

  @Test
  void snapshotThatSharesWithAnEarlierOneHasItsOwnChanges() throws IllegalAccessException {
    held = new Link();
    Snapshot earlier = Snapshot.of(SnapshotTest.class, null);
    held.values[0] = 5;
    Snapshot later = Snapshot.of(SnapshotTest.class, earlier);

    earlier.restore();
    assertEquals(1, held.values[0]);
    later.restore();
    assertEquals(5, held.values[0]);
  }

  @Test
  void classWithoutAnInitialiserStartsUnset() throws IllegalAccessException {
    held = new Link();
    count = 3;

    Snapshot.ofUnsetFields(SnapshotTest.class).restore();

    assertNull(held);
    assertEquals(0, count);
  }

  @Test
  void tooManyObjectsGiveNone() {
    for (int i = 0; i < 60_000; i++) {
      Link link = new Link();
      link.next = held;
      held = link;
    }

    assertNull(Snapshot.of(SnapshotTest.class, null));
  }
}
