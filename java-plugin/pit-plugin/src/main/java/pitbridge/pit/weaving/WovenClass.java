package pitbridge.pit.weaving;

import java.util.List;

/** A class with probes, and with its mutants behind switches. */
public final class WovenClass {
  public final String name;
  public final byte[] bytes;
  public final List<WovenMutant> mutants;

  WovenClass(String name, byte[] bytes, List<WovenMutant> mutants) {
    this.name = name;
    this.bytes = bytes;
    this.mutants = mutants;
  }
}
