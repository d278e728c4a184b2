package pitbridge.pit.weaving;

import java.util.ArrayList;
import java.util.List;
import org.pitest.mutationtest.engine.MutationDetails;

/** One of PIT's mutants, and what weaving found out about it. */
public final class WovenMutant {
  public final MutationDetails details;
  public final int number;
  public Place place = new Place();

  /** Where it was written. For inlined code, that is not where PIT found it. */
  public int line;

  public String sourceFile;
  public String sourceClass;

  /** Why inlining makes it no mutant of written code: "library", "copy" or "return". */
  public String inlining = "";

  /** It repeats, in inlined code, the mutant whose number it has. */
  boolean isCopy;

  /** The stretch of bytecode that differs, one word for each opcode and operand. */
  public String originalCode = "";

  public String mutatedCode = "";

  /** It is behind a switch in the class that workers load. */
  public boolean isWoven;

  /** It is behind a switch in a class that has to be swapped in. */
  boolean isInRange;

  /** One for each of PIT's indexes; empty if the change is not one that can be woven. */
  final List<Replacement> replacements = new ArrayList<>();

  WovenMutant(MutationDetails details, int number) {
    this.details = details;
    this.number = number;
    this.line = details.getLineNumber();
    this.sourceFile = details.getFilename();
    this.sourceClass = details.getClassName().asJavaName();
  }

  String methodKey() {
    return details.getMethod() + details.getId().getLocation().getMethodDesc();
  }
}
