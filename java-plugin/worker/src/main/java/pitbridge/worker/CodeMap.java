package pitbridge.worker;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** What pitbridge knows of the woven classes and methods, by the numbers that their probes give. */
final class CodeMap {
  /** Names. Number 0 stands for the JVM's own defaults. */
  final List<String> classes;

  /** For each class, those whose initialisers must have run before its fields can be read. */
  private final int[][] initialisers;

  /** For each method, its footprint bit and then the classes whose static fields it uses. */
  private final int[][] methods;

  CodeMap(List<String> classes, byte[] initialisers, byte[] methods) {
    this.classes = classes;
    this.initialisers = lists(initialisers);
    this.methods = lists(methods);
  }

  int[] initialisersOf(int holder) {
    return initialisers[holder];
  }

  BitSet allMethods() {
    BitSet all = new BitSet();
    all.set(0, methods.length);
    return all;
  }

  void addFootprint(BitSet entered, BitSet footprint) {
    for (int each = entered.nextSetBit(0); each >= 0; each = entered.nextSetBit(each + 1)) {
      footprint.set(methods[each][0]);
    }
  }

  BitSet holdersUsedBy(BitSet entered) {
    BitSet holders = new BitSet();
    for (int each = entered.nextSetBit(0); each >= 0; each = entered.nextSetBit(each + 1)) {
      for (int place = 1; place < methods[each].length; place++) {
        holders.set(methods[each][place]);
      }
    }
    return holders;
  }

  /** Each list is its length and then its numbers. */
  private static int[][] lists(byte[] bytes) {
    IntBuffer numbers = ByteBuffer.wrap(bytes).asIntBuffer();
    List<int[]> lists = new ArrayList<>();
    while (numbers.hasRemaining()) {
      int[] list = new int[numbers.get()];
      numbers.get(list);
      lists.add(list);
    }
    return lists.toArray(new int[0][]);
  }
}
