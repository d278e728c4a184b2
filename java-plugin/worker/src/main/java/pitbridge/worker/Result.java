package pitbridge.worker;

import java.pitbridge.Recorder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one test did, or what a group of tests did outside the tests in it. */
final class Result {
  final String testClass;

  /** Empty for the group that is the whole class. */
  final String name;

  final Result parent;

  /** Null for a single test. */
  Sharing sharing;

  /** Empty if it passed. */
  String failure = "";

  /** Whether a test inside it has begun. */
  boolean hasTests;

  long nanos;
  long turns;

  /** Between the test before and this one. */
  long setUpNanos;

  long setUpTurns;

  /** As {@link Recorder} drains them. */
  int[] hits = {};

  /** The project's files that it read or changed. Only coverage notes them. */
  final Set<String> files = new HashSet<>();

  /** Footprint bits, as {@link CodeMap} numbers them. */
  final BitSet entered = new BitSet();

  final BitSet initialising = new BitSet();

  /** The classes whose initialisers ran. */
  final BitSet initialised = new BitSet();

  /** The classes whose static fields it may have used. */
  final BitSet reads = new BitSet();

  /** For each class whose static state it changed, the digest that it left. */
  final Map<Integer, Long> writes = new LinkedHashMap<>();

  /** How it changed the JVM's defaults, as {@link JvmDefaults} names them. */
  final Map<String, String> defaults = new LinkedHashMap<>();

  /** Pairs of a class whose initialiser ran, and a mutant that infected the initialiser. */
  final List<Integer> infectedInitialisers = new ArrayList<>();

  Result(String testClass, String name, Result parent, Sharing sharing) {
    this.testClass = testClass;
    this.name = name;
    this.parent = parent;
    this.sharing = sharing;
  }

  /** A group is drained before each of its tests, and at its end. */
  void addHits(int[] more) {
    if (hits.length == 0 || more.length == 0) {
      hits = hits.length == 0 ? more : hits;
      return;
    }
    Map<Integer, Integer> places = new LinkedHashMap<>();
    for (int place = 0; place < hits.length; place += Recorder.FIELDS) {
      places.put(hits[place], place);
    }
    int length = hits.length;
    int[] all = Arrays.copyOf(hits, length + more.length);
    for (int from = 0; from < more.length; from += Recorder.FIELDS) {
      Integer place = places.get(more[from]);
      if (place == null) {
        System.arraycopy(more, from, all, length, Recorder.FIELDS);
        length += Recorder.FIELDS;
      } else {
        Recorder.merge(more, from, all, place);
      }
    }
    hits = Arrays.copyOf(all, length);
  }
}
