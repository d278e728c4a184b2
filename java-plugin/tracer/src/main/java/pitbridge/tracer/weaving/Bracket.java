package pitbridge.tracer.weaving;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.F_FULL;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_6;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import pitbridge.tracer.Methods;

/** Puts code at a method's entry and at every way out of it. */
final class Bracket {
  private Bracket() {}

  /** {@code onThrow} finds the exception on the stack, and must end in a throw or a return. */
  static void around(
      ClassNode type, MethodNode method, Code onEntry, Supplier<Code> onReturn, Code onThrow) {
    InsnList body = method.instructions;
    LabelNode start = new LabelNode();
    if (method.name.equals("<init>")) {
      // The verifier allows no handler around the call of the superclass's constructor.
      List<AbstractInsnNode> superCalls = superCalls(body);
      if (superCalls.size() != 1) {
        return;
      }
      body.insert(superCalls.get(0), onEntry.add(start).instructions);
    } else {
      body.insert(onEntry.add(start).instructions);
    }
    for (AbstractInsnNode instruction : body.toArray()) {
      if (instruction.getOpcode() >= IRETURN && instruction.getOpcode() <= RETURN) {
        body.insertBefore(instruction, onReturn.get().instructions);
      }
    }
    LabelNode handler = new LabelNode();
    body.add(handler);
    if ((type.version & 0xFFFF) >= V1_6) {
      body.add(new FrameNode(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
    }
    body.add(onThrow.instructions);
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  /** Nothing is recorded while the method runs. */
  static void pauseDuring(ClassNode type, MethodNode method) {
    Supplier<Code> resume = () -> new Code().call(Methods.class, "resume", "()V");
    Code pause = new Code().call(Methods.class, "pause", "()V");
    around(type, method, pause, resume, resume.get().plain(ATHROW));
  }

  /** The constructor calls that belong to no {@code new}. Java's compiler makes exactly one. */
  private static List<AbstractInsnNode> superCalls(InsnList body) {
    List<AbstractInsnNode> calls = new ArrayList<>();
    int unfinished = 0;
    for (AbstractInsnNode instruction : body) {
      if (instruction.getOpcode() == NEW) {
        unfinished++;
      } else if (instruction.getOpcode() == INVOKESPECIAL
          && ((MethodInsnNode) instruction).name.equals("<init>")) {
        if (unfinished == 0) {
          calls.add(instruction);
        } else {
          unfinished--;
        }
      }
    }
    return calls;
  }
}
