package pitbridge.pit.weaving;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The characteristics of a mutant that come from where it sits in its method. */
public final class Place {
  public int blockLine;
  public int opcode;
  public int localVariables;
  public boolean inTryCatch;
  public boolean inFinally;

  Place() {}

  Place(Code code, int position) {
    blockLine = code.lineAt(code.blockStart(position));
    opcode = code.at(position).getOpcode();
    boolean named = code.method.localVariables != null && !code.method.localVariables.isEmpty();
    localVariables = named ? code.method.localVariables.size() : code.method.maxLocals;
    for (TryCatchBlockNode block : code.method.tryCatchBlocks) {
      int handler = code.positionOf(block.handler);
      if (block.type == null) {
        inFinally |= handler <= position && position < rethrow(code, handler);
      } else {
        boolean inTry =
            code.positionOf(block.start) <= position && position < code.positionOf(block.end);
        inTryCatch |= inTry || code.runsStraight(handler, position);
      }
    }
  }

  /** A finally handler stores the exception, runs the block, then loads and throws it. */
  private static int rethrow(Code code, int handler) {
    if (code.at(handler).getOpcode() == Opcodes.ASTORE) {
      int stored = ((VarInsnNode) code.at(handler)).var;
      for (int position = handler + 1; position < code.size(); position++) {
        if (code.at(position).getOpcode() == Opcodes.ALOAD
            && ((VarInsnNode) code.at(position)).var == stored) {
          return position;
        }
      }
    }
    return handler;
  }
}
