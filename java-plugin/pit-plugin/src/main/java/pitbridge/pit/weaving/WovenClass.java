package pitbridge.pit.weaving;

import java.util.List;
import java.util.Map;

/** A class with probes, and with its mutants behind switches. */
public final class WovenClass {
  public final String name;
  public final byte[] original;
  public final byte[] bytes;
  public final List<WovenMutant> mutants;

  /** The places in its inlined code at which mutants of inline functions are repeated. */
  public final List<WovenMutant> copies;

  /** Classes for the mutants that are not woven, by one's number or by a range such as 20-90. */
  public final Map<String, byte[]> swaps;

  WovenClass(
      String name,
      byte[] original,
      byte[] bytes,
      List<WovenMutant> mutants,
      List<WovenMutant> copies,
      Map<String, byte[]> swaps) {
    this.swaps = swaps;
    this.name = name;
    this.original = original;
    this.bytes = bytes;
    this.mutants = mutants;
    this.copies = copies;
  }
}
