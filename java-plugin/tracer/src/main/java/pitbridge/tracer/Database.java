package pitbridge.tracer;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import pitbridge.tracer.Sites.Kind;
import pitbridge.tracer.Sites.Site;

/**
 * Called from inside JDBC drivers, so that statements count whichever library sends them. Each
 * counts for the innermost project method.
 */
public final class Database {
  private Database() {}

  /** {@code receiver} may be no statement, but an object with a method of the same name. */
  public static void enter(Object receiver) {
    CallStack stack = CallStack.current();
    if (stack.openStatements > 0 || isStatement(receiver.getClass())) {
      stack.openStatements++;
    }
  }

  public static void failed() {
    leave(Kind.WRITE, 0);
  }

  public static void queried() {
    leave(Kind.READ, 1);
  }

  public static void updated() {
    leave(Kind.WRITE, 1);
  }

  public static void executed(boolean gaveRows) {
    leave(gaveRows ? Kind.READ : Kind.WRITE, 1);
  }

  public static void batched(Object updateCounts) {
    leave(Kind.WRITE, updateCounts == null ? 0 : Array.getLength(updateCounts));
  }

  private static void leave(Kind kind, int times) {
    CallStack stack = CallStack.current();
    if (stack.openStatements > 0 && --stack.openStatements == 0 && stack.pauses == 0) {
      Site caller = stack.depth() == 0 ? new Site(kind, "", "") : Sites.get(stack.innermost());
      Execution.current.count(Sites.register(kind, caller.owner, List.of(caller.text)), times);
    }
  }

  // By name, because the boot class loader cannot see java.sql.
  private static boolean isStatement(Class<?> type) {
    return type != null
        && (type.getName().equals("java.sql.Statement")
            || Arrays.stream(type.getInterfaces()).anyMatch(Database::isStatement)
            || isStatement(type.getSuperclass()));
  }
}
