package pitbridge.pit.weaving;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The other code that a class can set off, by calling it or by naming it in an annotation. */
final class Uses {
  private final List<String> names = new ArrayList<>();

  private Uses() {}

  static List<String> callsOf(MethodNode method) {
    Uses uses = new Uses();
    if ((method.access & Opcodes.ACC_NATIVE) != 0) {
      uses.names.add("native");
    }
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof MethodInsnNode) {
        uses.addMember(((MethodInsnNode) node).owner, ((MethodInsnNode) node).name);
      } else if (node instanceof FieldInsnNode) {
        uses.addMember(((FieldInsnNode) node).owner, ((FieldInsnNode) node).name);
      } else if (node instanceof InvokeDynamicInsnNode) {
        uses.addValue(((InvokeDynamicInsnNode) node).bsm);
        for (Object argument : ((InvokeDynamicInsnNode) node).bsmArgs) {
          uses.addValue(argument instanceof Handle ? argument : null);
        }
      }
    }
    return uses.names;
  }

  static List<String> marksOf(ClassNode tree) {
    Uses uses = new Uses();
    uses.addValue(tree.visibleAnnotations);
    tree.fields.forEach(field -> uses.addValue(field.visibleAnnotations));
    for (MethodNode method : tree.methods) {
      uses.addValue(method.visibleAnnotations);
      if (method.visibleParameterAnnotations != null) {
        for (List<AnnotationNode> ofParameter : method.visibleParameterAnnotations) {
          uses.addValue(ofParameter);
        }
      }
    }
    return uses.names;
  }

  private void addMember(String owner, String member) {
    if (!owner.startsWith("[")) {
      names.add(owner.replace('/', '.') + (owner.startsWith("java/") ? "#" + member : ""));
    }
  }

  private void addValue(Object value) {
    if (value instanceof List) {
      ((List<?>) value).forEach(this::addValue);
    } else if (value instanceof AnnotationNode) {
      addValue(Type.getType(((AnnotationNode) value).desc));
      addValue(((AnnotationNode) value).values);
    } else if (value instanceof Type) {
      names.add(((Type) value).getClassName());
    } else if (value instanceof Handle) {
      addMember(((Handle) value).getOwner(), ((Handle) value).getName());
    }
  }
}
