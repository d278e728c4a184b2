package pitbridge.tracer.weaving;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;

import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import pitbridge.tracer.Database;

/** Records the methods that have the name and signature of one of a JDBC statement's. */
final class StatementWeaver {
  private static final String SQL = "\\((Ljava/lang/String;(I|\\[I|\\[Ljava/lang/String;)?)?\\)";
  private static final Pattern QUERY = Pattern.compile("executeQuery" + SQL + "L.*ResultSet;");
  private static final Pattern UPDATE = Pattern.compile("execute(Large)?Update" + SQL + "[IJ]");
  private static final Pattern BATCH = Pattern.compile("execute(Large)?Batch\\(\\)\\[[IJ]");
  private static final Pattern EITHER = Pattern.compile("execute" + SQL + "Z");

  private StatementWeaver() {}

  static void weave(ClassNode type, MethodNode method) {
    if ((method.access & (ACC_PUBLIC | ACC_STATIC)) != ACC_PUBLIC) {
      return;
    }
    String signature = method.name + method.desc;
    if (QUERY.matcher(signature).matches()) {
      bracket(type, method, () -> new Code().call(Database.class, "queried", "()V"));
    } else if (UPDATE.matcher(signature).matches()) {
      bracket(type, method, () -> new Code().call(Database.class, "updated", "()V"));
    } else if (BATCH.matcher(signature).matches()) {
      bracket(type, method, () -> withResult("batched", "(Ljava/lang/Object;)V"));
    } else if (EITHER.matcher(signature).matches()) {
      bracket(type, method, () -> withResult("executed", "(Z)V"));
    }
  }

  private static Code withResult(String name, String descriptor) {
    return new Code().plain(DUP).call(Database.class, name, descriptor);
  }

  private static void bracket(ClassNode type, MethodNode method, Supplier<Code> onReturn) {
    Code onEntry =
        new Code().local(ALOAD, 0).call(Database.class, "enter", "(Ljava/lang/Object;)V");
    Code onThrow = new Code().call(Database.class, "failed", "()V").plain(ATHROW);
    Bracket.around(type, method, onEntry, onReturn, onThrow);
  }
}
