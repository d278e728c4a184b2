package pitbridge.pit.weaving;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.*;

/** A class's instructions as JSON, which {@code pitbridge/model/listing.py} describes. */
public final class Listing {
  private final JsonWriter json;

  private Listing(JsonWriter json) {
    this.json = json;
  }

  public static byte[] of(byte[] classFile) throws IOException {
    StringWriter text = new StringWriter();
    Listing listing = new Listing(new JsonWriter(text));
    listing.json.beginArray();
    for (MethodNode method : ClassWeaver.parse(classFile).methods) {
      listing.write(method);
    }
    listing.json.endArray();
    return text.toString().getBytes(UTF_8);
  }

  private void write(MethodNode method) throws IOException {
    Code code = new Code(method);
    json.beginArray().value(method.name).value(method.desc).beginArray();
    for (int position = 0; position < code.size(); position++) {
      AbstractInsnNode node = code.at(position);
      json.beginArray().value(code.indexOfPosition(position));
      json.value(node.getOpcode()).value(code.lineAt(position)).beginArray();
      for (LabelNode target : Instructions.targets(node)) {
        json.value(code.positionOf(target));
      }
      json.endArray();
      writeOperand(node);
      json.endArray();
    }
    json.endArray().beginArray();
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      json.beginArray().value(code.positionOf(block.handler));
      json.value(block.type == null ? "" : block.type).endArray();
    }
    json.endArray().value(method.access).endArray();
  }

  /** A name, a descriptor, an owner and a variable, as far as the instruction has them. */
  private void writeOperand(AbstractInsnNode node) throws IOException {
    if (node instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) node;
      json.value(call.name).value(call.desc).value(call.owner);
    } else if (node instanceof FieldInsnNode) {
      FieldInsnNode field = (FieldInsnNode) node;
      json.value(field.name).value(field.desc).value(field.owner);
    } else if (node instanceof InvokeDynamicInsnNode) {
      InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) node;
      boolean hasBody = call.bsmArgs.length > 1 && call.bsmArgs[1] instanceof Handle;
      json.value(hasBody ? ((Handle) call.bsmArgs[1]).getName() : "").value(call.desc);
    } else if (node instanceof IntInsnNode) {
      json.value(String.valueOf(((IntInsnNode) node).operand));
    } else if (node instanceof LdcInsnNode) {
      Object constant = ((LdcInsnNode) node).cst;
      boolean isShown = constant instanceof Number;
      String kind = "".equals(constant) ? "empty String" : constant.getClass().getSimpleName();
      json.value(isShown ? constant.toString() : "").value(kind);
    } else if (node instanceof TypeInsnNode) {
      json.value("").value("").value(((TypeInsnNode) node).desc);
    } else if (node instanceof VarInsnNode) {
      json.value("").value("").value("").value(((VarInsnNode) node).var);
    } else if (node instanceof IincInsnNode) {
      IincInsnNode step = (IincInsnNode) node;
      json.value(String.valueOf(step.incr)).value("").value("").value(step.var);
    }
  }
}
