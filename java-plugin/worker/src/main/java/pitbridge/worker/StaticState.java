package pitbridge.worker;

import java.pitbridge.Initialisers;
import java.pitbridge.Snapshot;
import java.pitbridge.StateDigest;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The static fields of the project's classes in one class loader, and who changes them. */
final class StaticState {
  private static final int JVM_DEFAULTS = 0;

  final ClassLoader loader;

  private final CodeMap code;
  private final Class<?>[] types;
  private final long[] digests;

  /** Digests are told as differences from these, so that 0 is a class's state before any test. */
  private final long[] firstDigests;

  private final BitSet initialised = new BitSet();

  /** What a class's initialiser used. Its fields may be made of those, or be the same objects. */
  private final BitSet[] sources;

  /** The holders that another class's initialiser used. */
  private final BitSet inputs = new BitSet();

  private final KeptStates[] kept;

  /** By their digests' differences from that of the first. */
  private final Map<Long, JvmDefaults> keptDefaults = new HashMap<>(Map.of(0L, new JvmDefaults()));

  private final long firstDefaults = StateDigest.ofJvmDefaults();

  /** The holders whose last digest left some objects out. */
  private final BitSet tooLarge = new BitSet();

  /** Those that became too large in this trial. */
  private final BitSet flooded = new BitSet();

  private boolean followsFloods;

  StaticState(CodeMap code, ClassLoader loader) {
    this.code = code;
    this.loader = loader;
    types = new Class<?>[code.classes.size()];
    digests = new long[types.length];
    firstDigests = new long[types.length];
    sources = new BitSet[types.length];
    kept = new KeptStates[types.length];
  }

  /** The defaults are set between trials, which is no test's doing. */
  void beginTrial(Trial trial) {
    flooded.clear();
    followsFloods = trial.watchesAll || trial.keepsState;
    digests[JVM_DEFAULTS] = StateDigest.ofJvmDefaults();
  }

  void add(Initialisers.Run run) {
    if (run.type != null && run.type.getClassLoader() == loader) {
      types[run.holder] = run.type;
      digests[run.holder] = firstDigests[run.holder] = run.digest;
      initialised.set(run.holder);
      tooLarge.set(run.holder, run.isTooLarge);
      sources[run.holder] = code.holdersUsedBy(run.methods);
      sources[run.holder].stream().filter(each -> each != run.holder).forEach(inputs::set);
      kept[run.holder] = new KeptStates(run.type, run.snapshot);
    }
  }

  /** Those of the holders from which another class's fields may have been made. */
  BitSet inputsOfInitialisers(Set<Integer> holders) {
    BitSet found = new BitSet();
    holders.stream().filter(inputs::get).forEach(found::set);
    return found;
  }

  /** Takes a snapshot of each of the holders. Gives the digests of those that can be restored. */
  Map<Integer, Long> keep(Set<Integer> holders) {
    Map<Integer, Long> restorable = new LinkedHashMap<>();
    for (int each : holders) {
      if (each == JVM_DEFAULTS) {
        keptDefaults.putIfAbsent(digests[each] - firstDefaults, new JvmDefaults());
        restorable.put(each, digests[each] - firstDefaults);
      } else if (!tooLarge.get(each) && keptOf(each).keep(digests[each] - firstDigests[each])) {
        restorable.put(each, digests[each] - firstDigests[each]);
      }
    }
    return restorable;
  }

  void restoreDefaults(long digest) {
    keptDefaults.get(digest).restore();
  }

  /** Gives the digests that the holders then have, which show whether it worked. */
  Map<Integer, Long> restore(Map<Integer, Long> wanted) {
    wanted.forEach((holder, digest) -> keptOf(holder).restore(digest));
    Map<Integer, Long> reached = new LinkedHashMap<>();
    for (int each : wanted.keySet()) {
      digests[each] = digestOf(each);
      reached.put(each, digests[each] - firstDigests[each]);
    }
    return reached;
  }

  /** How many holders' state has become too large for a digest in this trial. */
  int floods() {
    return flooded.cardinality();
  }

  private long digestOf(int holder) {
    int cutShortBefore = StateDigest.timesCutShort();
    long digest = StateDigest.ofStaticFields(types[holder], initialised.get(holder));
    boolean isTooLarge = StateDigest.timesCutShort() != cutShortBefore;
    if (isTooLarge && !tooLarge.get(holder)) {
      flooded.set(holder);
    }
    tooLarge.set(holder, isTooLarge);
    return digest;
  }

  private KeptStates keptOf(int holder) {
    if (kept[holder] == null) {
      kept[holder] = new KeptStates(types[holder], Snapshot.ofUnsetFields(types[holder]));
    }
    return kept[holder];
  }

  BitSet withSources(BitSet holders) {
    BitSet all = new BitSet();
    for (BitSet pending = (BitSet) holders.clone(); !pending.isEmpty(); pending.andNot(all)) {
      int holder = pending.nextSetBit(0);
      all.set(holder);
      if (sources[holder] != null) {
        pending.or(sources[holder]);
      }
    }
    return all;
  }

  /** The new digest of each of the holders that has changed, and the change in the defaults. */
  Map<Integer, Long> findWrites(BitSet holders) {
    Map<Integer, Long> writes = new LinkedHashMap<>();
    // Counted from the last look, so that it is the same whatever other classes left in this JVM.
    firstDigests[JVM_DEFAULTS] = digests[JVM_DEFAULTS];
    note(JVM_DEFAULTS, StateDigest.ofJvmDefaults(), writes);
    for (int each = holders.nextSetBit(0); each >= 0; each = holders.nextSetBit(each + 1)) {
      // All that can see a flood run anyway, and its digest would take longer than most tests.
      if (readableType(each) != null && (followsFloods || !flooded.get(each))) {
        note(each, digestOf(each), writes);
      }
    }
    return writes;
  }

  /** A holder's later digest replaces its earlier one, and changes in the defaults add up. */
  static void addWrites(Map<Integer, Long> later, Map<Integer, Long> all) {
    later.forEach(
        (holder, digest) ->
            all.put(
                holder, holder == JVM_DEFAULTS ? all.getOrDefault(holder, 0L) + digest : digest));
  }

  private void note(int holder, long digest, Map<Integer, Long> writes) {
    if (digest != digests[holder]) {
      digests[holder] = digest;
      writes.put(holder, digest - firstDigests[holder]);
    }
  }

  /** Null while reading a field would set off an initialiser. */
  private Class<?> readableType(int holder) {
    if (types[holder] == null) {
      for (int needed : code.initialisersOf(holder)) {
        if (!initialised.get(needed)) {
          return null;
        }
      }
      try {
        types[holder] = Class.forName(code.classes.get(holder), false, loader);
      } catch (ClassNotFoundException | LinkageError unusable) {
        return null;
      }
    }
    return types[holder];
  }
}
