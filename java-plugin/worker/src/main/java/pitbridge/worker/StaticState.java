package pitbridge.worker;

import java.pitbridge.Initialisers;
import java.pitbridge.StateDigest;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The static fields of the project's classes in one class loader. A class that has any is a
 * <em>holder</em>. Its digest is told as the difference from what its initialiser left, so that 0
 * is its state before any test.
 */
final class StaticState {
  final ClassLoader loader;
  private final CodeMap code;
  private final Class<?>[] types;
  private final long[] firstDigests;
  private final long[] lastDigests;
  private final BitSet initialised = new BitSet();

  /** What a class's initialiser used. Its fields may be made of those, or be the same objects. */
  private final BitSet[] sources;

  StaticState(CodeMap code, ClassLoader loader) {
    this.code = code;
    this.loader = loader;
    types = new Class<?>[code.classes.size()];
    firstDigests = new long[types.length];
    lastDigests = new long[types.length];
    sources = new BitSet[types.length];
  }

  void add(Initialisers.Run run) {
    if (run.type != null && run.type.getClassLoader() == loader) {
      types[run.holder] = run.type;
      firstDigests[run.holder] = run.digest;
      initialised.set(run.holder);
      sources[run.holder] = code.holdersUsedBy(run.methods);
    }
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

  Map<Integer, Long> digestsOf(BitSet holders) {
    Map<Integer, Long> digests = new LinkedHashMap<>();
    for (int each = holders.nextSetBit(0); each >= 0; each = holders.nextSetBit(each + 1)) {
      if (readableType(each) != null) {
        long digest = StateDigest.ofStaticFields(types[each], initialised.get(each));
        digests.put(each, digest - firstDigests[each]);
      }
    }
    return digests;
  }

  /** The new digest of each of the holders that has changed since this was last asked. */
  Map<Integer, Long> findWrites(BitSet holders) {
    Map<Integer, Long> writes = digestsOf(holders);
    writes.entrySet().removeIf(each -> each.getValue() == lastDigests[each.getKey()]);
    writes.forEach((holder, digest) -> lastDigests[holder] = digest);
    return writes;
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
