package pitbridge.tracer.weaving;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import pitbridge.tracer.Assertions;

/** Makes JUnit's and Hamcrest's assertions report to {@link Assertions} instead of throwing. */
final class AssertionWeaver {
  static final Set<String> CLASSES =
      Set.of(
          "junit/framework/Assert",
          "org/hamcrest/MatcherAssert",
          "org/junit/Assert",
          "org/junit/jupiter/api/Assertions");

  /** Assertions such as {@code assertThrows} run part of the test, which must be recorded. */
  private static final String RUNS_TEST_CODE =
      ".*/(Executable|ThrowingRunnable|ThrowingSupplier);.*";

  private AssertionWeaver() {}

  static void weave(ClassNode type, MethodNode method) {
    int result = Type.getReturnType(method.desc).getSort();
    boolean asserts = method.name.startsWith("assert") || method.name.startsWith("fail");
    if (!asserts
        || (method.access & ACC_PUBLIC) == 0
        || result != Type.VOID && result != Type.OBJECT) {
      return;
    }
    if (!method.desc.matches(RUNS_TEST_CODE)) {
      Bracket.pauseDuring(type, method);
    }
    Code onThrow = new Code().call(Assertions.class, "thrown", "(Ljava/lang/Throwable;)V");
    if (result == Type.VOID) {
      onThrow.plain(RETURN);
    } else {
      onThrow.plain(ACONST_NULL).plain(ARETURN);
    }
    Bracket.around(type, method, new Code(), Code::new, onThrow);
  }
}
