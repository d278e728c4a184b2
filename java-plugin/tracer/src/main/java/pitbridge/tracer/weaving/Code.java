package pitbridge.tracer.weaving;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Builds a straight run of instructions. */
final class Code {
  final InsnList instructions = new InsnList();

  Code plain(int opcode) {
    return add(new InsnNode(opcode));
  }

  Code push(int value) {
    return add(new LdcInsnNode(value));
  }

  Code local(int opcode, int slot) {
    return add(new VarInsnNode(opcode, slot));
  }

  Code call(Class<?> owner, String name, String descriptor) {
    return add(new MethodInsnNode(INVOKESTATIC, Type.getInternalName(owner), name, descriptor));
  }

  Code add(AbstractInsnNode instruction) {
    instructions.add(instruction);
    return this;
  }

  Code add(Code more) {
    instructions.add(more.instructions);
    return this;
  }

  static String className(ClassNode type) {
    return type.name.replace('/', '.');
  }

  /** A lambda goes by the method that it stands in. */
  static String methodName(MethodNode method) {
    String name = method.name.replaceFirst("^lambda\\$(.+)\\$\\d+$", "$1");
    return name.equals("<init>") ? "new" : name;
  }
}
