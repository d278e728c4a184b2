package pitbridge.tracer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes this JDK's HashMap into a folder, changed so that it goes through its buckets in reverse.
 * A value that differs in a JVM with that patch depends on an order that Java does not promise.
 */
public final class ReversedHashOrder {
  private ReversedHashOrder() {}

  public static void main(String[] arguments) throws IOException {
    ClassNode tree = new ClassNode();
    new ClassReader("java.util.HashMap").accept(tree, 0);
    for (MethodNode method : tree.methods) {
      for (AbstractInsnNode node : method.instructions.toArray()) {
        if (method.name.equals("hash") && node.getOpcode() == Opcodes.IRETURN) {
          method.instructions.insertBefore(node, new InsnNode(Opcodes.ICONST_M1));
          method.instructions.insertBefore(node, new InsnNode(Opcodes.IXOR));
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    tree.accept(writer);
    Path folder = Files.createDirectories(Path.of(arguments[0], "java", "util"));
    Files.write(folder.resolve("HashMap.class"), writer.toByteArray());
  }
}
