package pitbridge.pit;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.objectweb.asm.Type;
import org.pitest.mutationtest.engine.MutationDetails;
import pitbridge.pit.weaving.WovenMutant;

/** A mutant's row of {@code characteristics.csv}. */
final class Characteristics {
  static final String HEADER =
      "number,class,method,descriptor,indexes,mutator,line,block,opcode,return_type,"
          + "local_variables,in_try_catch,in_finally,blocks,description,source_file,woven,"
          + "original_code,mutated_code,source_class,inlining\n";

  private Characteristics() {}

  static String row(WovenMutant mutant) {
    MutationDetails details = mutant.details;
    String descriptor = details.getId().getLocation().getMethodDesc();
    return Stream.of(
            mutant.number,
            details.getClassName().asJavaName(),
            details.getMethod(),
            descriptor,
            spaced(details.getId().getIndexes()),
            details.getMutator(),
            mutant.line,
            mutant.place.blockLine,
            mutant.place.opcode,
            descriptor.startsWith("(") ? Type.getReturnType(descriptor).getClassName() : "",
            mutant.place.localVariables,
            mutant.place.inTryCatch,
            // PIT merges the compiler's copies of a finally block into one mutant.
            mutant.place.inFinally || details.getId().getIndexes().size() > 1,
            spaced(details.getBlocks()),
            details.getDescription(),
            mutant.sourceFile,
            mutant.isWoven,
            mutant.originalCode,
            mutant.mutatedCode,
            mutant.sourceClass,
            mutant.inlining)
        .map(value -> StringEscapeUtils.escapeCsv(String.valueOf(value)))
        .collect(joining(",", "", "\n"));
  }

  /** The same five values that identify a mutant in PIT's XML. */
  static String identity(MutationDetails mutant) {
    return String.join(
        "|",
        mutant.getClassName().asJavaName(),
        mutant.getMethod(),
        mutant.getId().getLocation().getMethodDesc(),
        spaced(mutant.getId().getIndexes()),
        mutant.getMutator());
  }

  private static String spaced(Collection<Integer> numbers) {
    return numbers.stream().map(String::valueOf).collect(joining(" "));
  }
}
