package pitbridge.tracer.weaving;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.ILOAD;

import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import pitbridge.tracer.Tests;

/** Records a test's arguments. */
final class TestWeaver {
  private static final String TEST_ANNOTATIONS = ".*(Test|TestTemplate|/Theory|/Property);";
  private static final Map<Type, Class<?>> BOXES =
      Map.of(
          Type.BOOLEAN_TYPE, Boolean.class,
          Type.BYTE_TYPE, Byte.class,
          Type.CHAR_TYPE, Character.class,
          Type.DOUBLE_TYPE, Double.class,
          Type.FLOAT_TYPE, Float.class,
          Type.INT_TYPE, Integer.class,
          Type.LONG_TYPE, Long.class,
          Type.SHORT_TYPE, Short.class);

  private TestWeaver() {}

  static void weave(ClassNode type, MethodNode method) {
    if (method.name.equals("<clinit>")) {
      Bracket.pauseDuring(type, method);
    } else if (method.name.equals("<init>") && has(type.visibleAnnotations, ".*/RunWith;")) {
      Code code = withArguments(new Code(), method);
      code.call(Tests.class, "constructed", "([Ljava/lang/Object;)V");
      method.instructions.insert(code.instructions);
    } else if (isTest(method)) {
      Code code = withArguments(new Code().local(ALOAD, 0), method);
      code.call(Tests.class, "enter", "(Ljava/lang/Object;[Ljava/lang/Object;)V");
      method.instructions.insert(code.instructions);
    }
  }

  private static boolean isTest(MethodNode method) {
    boolean ofJUnit3 =
        method.name.startsWith("test")
            && method.desc.equals("()V")
            && (method.access & ACC_PUBLIC) != 0;
    return (method.access & ACC_STATIC) == 0
        && (ofJUnit3 || has(method.visibleAnnotations, TEST_ANNOTATIONS));
  }

  private static boolean has(List<AnnotationNode> annotations, String pattern) {
    return annotations != null && annotations.stream().anyMatch(each -> each.desc.matches(pattern));
  }

  private static Code withArguments(Code code, MethodNode method) {
    Type[] parameters = Type.getArgumentTypes(method.desc);
    code.push(parameters.length).add(new TypeInsnNode(ANEWARRAY, "java/lang/Object"));
    int slot = 1;
    for (int i = 0; i < parameters.length; i++) {
      code.plain(DUP).push(i).local(parameters[i].getOpcode(ILOAD), slot);
      Class<?> box = BOXES.get(parameters[i]);
      if (box != null) {
        code.call(box, "valueOf", Type.getMethodDescriptor(Type.getType(box), parameters[i]));
      }
      code.plain(AASTORE);
      slot += parameters[i].getSize();
    }
    return code;
  }
}
