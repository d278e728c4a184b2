package pitbridge.tracer.weaving;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.F2D;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.ILOAD;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import pitbridge.tracer.Methods;
import pitbridge.tracer.Sites;
import pitbridge.tracer.Sites.Kind;

/** Records a project method's entries and exits, with its arguments and result. */
final class MethodWeaver {
  private final String owner;
  private final String signature;
  private final MethodNode method;
  private final int site;

  private MethodWeaver(ClassNode type, MethodNode method) {
    this.owner = Code.className(type);
    this.signature = signature(method);
    this.method = method;
    this.site = Sites.register(Kind.METHOD, owner, List.of(signature));
  }

  static void weave(ClassNode type, MethodNode method) {
    if (method.name.equals("<clinit>")) {
      Bracket.pauseDuring(type, method);
    } else if (isInSource(type, method)) {
      MethodWeaver weaver = new MethodWeaver(type, method);
      Bracket.around(type, method, weaver.onEntry(), weaver::onReturn, weaver.onThrow());
    }
  }

  /** The JDK calls an enum's {@code values} once, in whichever test comes first. */
  private static boolean isInSource(ClassNode type, MethodNode method) {
    boolean listsConstants =
        (type.access & ACC_ENUM) != 0 && (method.name + method.desc).startsWith("values()");
    return method.name.startsWith("lambda$")
        || (method.access & ACC_SYNTHETIC) == 0 && !listsConstants;
  }

  private Code onEntry() {
    Code code = new Code().push(site).call(Methods.class, "enter", "(I)V");
    int slot = (method.access & ACC_STATIC) == 0 ? 1 : 0;
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      code.local(parameter.getOpcode(ILOAD), slot);
      code.call(Methods.class, "argument", "(" + widen(parameter, code) + ")V");
      slot += parameter.getSize();
    }
    return code;
  }

  private Code onReturn() {
    Code code = new Code();
    Type result = Type.getReturnType(method.desc);
    if (result.getSort() != Type.VOID) {
      String widened = widen(result, code.plain(result.getSize() == 2 ? DUP2 : DUP));
      List<String> outcomes =
          outcomes(result).stream().map(each -> signature + " returns " + each).collect(toList());
      code.push(Sites.register(Kind.PREDICATE, owner, outcomes));
      code.call(Methods.class, "result", "(" + widened + "I)V");
    }
    return code.push(site).call(Methods.class, "exit", "(I)V");
  }

  private Code onThrow() {
    return new Code()
        .plain(DUP)
        .push(site)
        .call(Methods.class, "thrown", "(Ljava/lang/Throwable;I)V")
        .plain(ATHROW);
  }

  /** Converts the top of the stack to a type that {@link Methods} takes, and names that type. */
  private static String widen(Type type, Code code) {
    switch (type.getSort()) {
      case Type.BYTE:
      case Type.SHORT:
      case Type.INT:
        code.plain(I2L);
        return "J";
      case Type.FLOAT:
        code.plain(F2D);
        return "D";
      case Type.ARRAY:
      case Type.OBJECT:
        return "Ljava/lang/Object;";
      default:
        return type.getDescriptor();
    }
  }

  private static List<String> outcomes(Type result) {
    if (result.getSort() == Type.BOOLEAN) {
      return Methods.BOOLEAN_OUTCOMES;
    }
    return result.getSort() >= Type.ARRAY ? Methods.OBJECT_OUTCOMES : Methods.NUMBER_OUTCOMES;
  }

  private static String signature(MethodNode method) {
    return Arrays.stream(Type.getArgumentTypes(method.desc))
        .map(parameter -> parameter.getClassName().replaceFirst(".*[.$]", ""))
        .collect(joining(", ", method.name.replace("<init>", "new") + "(", ")"));
  }
}
