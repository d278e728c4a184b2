package pitbridge.worker;

import java.pitbridge.Snapshot;
import java.util.HashMap;
import java.util.Map;

/** The snapshots of one class's static fields, by their digests. */
final class KeptStates {
  private final Class<?> type;
  private final Map<Long, Snapshot> snapshots = new HashMap<>();
  private Snapshot latest;

  /** {@code first} is the state before any test, or null if that could not be kept. */
  KeptStates(Class<?> type, Snapshot first) {
    this.type = type;
    snapshots.put(0L, first);
    latest = first;
  }

  /** Keeps the present state, which has this digest. Returns whether it can be restored. */
  boolean keep(long digest) {
    if (!snapshots.containsKey(digest)) {
      Snapshot taken = Snapshot.of(type, latest);
      snapshots.put(digest, taken);
      latest = taken == null ? latest : taken;
    }
    return snapshots.get(digest) != null;
  }

  /** Does nothing without such a snapshot. The caller takes a new digest to see what came of it. */
  void restore(long digest) {
    Snapshot snapshot = snapshots.get(digest);
    try {
      if (snapshot != null) {
        snapshot.restore();
      }
    } catch (IllegalAccessException | RuntimeException partlyRestored) {
      // The digest will differ.
    }
  }
}
