package pitbridge.pit.weaving;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.MutationEngine;
import org.pitest.mutationtest.engine.MutationIdentifier;

/** Puts the members of a pool into their class. All else stays as it was compiled. */
public final class MemberWeaver {
  private MemberWeaver() {}

  /**
   * A member that cannot be woven is left out. It is then never seen to take effect, and so in the
   * end it runs alone, as PIT's own class.
   */
  public static byte[] weave(
      String name,
      Map<MutationIdentifier, Integer> members,
      MutationEngine engine,
      ProjectClasses classes) {
    byte[] original = classes.getBytes(name).orElseThrow();
    List<WovenMutant> all = new ArrayList<>();
    members.forEach(
        (id, number) -> all.add(new WovenMutant(new MutationDetails(id, "", "", 0, 0), number)));
    try {
      ClassNode tree = ClassWeaver.parse(original);
      for (MethodNode method : tree.methods) {
        List<WovenMutant> own = new ArrayList<>(all);
        own.removeIf(each -> !each.methodKey().equals(method.name + method.desc));
        if (!own.isEmpty()) {
          own.forEach(new MethodStudy(method, tree, engine, classes)::study);
          MethodWeaver.addSwitches(method, own);
          redirectProbes(method);
          MethodSize.requireFit(name, method);
        }
      }
      ClassWriter writer = ClassWeaver.frameComputingWriter(original, classes);
      tree.accept(writer);
      return writer.toByteArray();
    } catch (RuntimeException noRoomOrUnreadable) {
      return original;
    }
  }

  private static void redirectProbes(MethodNode method) {
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof MethodInsnNode
          && ((MethodInsnNode) node).owner.equals(Instructions.PROBE)) {
        ((MethodInsnNode) node).owner = "java/pitbridge/Members";
      }
    }
  }
}
