import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import org.pitest.mutationtest.MutationResult;
import org.pitest.mutationtest.engine.MutationDetails;

/** Prints a line for each mutant that PIT's report aggregator reads from the given files. */
public class ReadMutations {
  public static void main(String[] files) throws Exception {
    Class<?> loader = Class.forName("org.pitest.aggregate.MutationResultDataLoader");
    Constructor<?> create = loader.getDeclaredConstructor(Collection.class);
    Method load = loader.getMethod("loadData");
    create.setAccessible(true);
    load.setAccessible(true);
    for (String file : files) {
      for (Object each : (Collection<?>) load.invoke(create.newInstance(List.of(new File(file))))) {
        MutationResult result = (MutationResult) each;
        MutationDetails details = result.getDetails();
        System.out.printf(
            "%s %s:%d %s %s %s%n",
            result.getStatus(),
            details.getFilename(),
            details.getLineNumber(),
            details.getId().getIndexes(),
            details.getBlocks(),
            result.getKillingTest().orElse("").replaceAll("[\r\n]", " "));
      }
    }
  }
}
