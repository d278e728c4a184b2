package pitbridge.pit.weaving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.objectweb.asm.Opcodes.*;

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
    json.endArray().endArray();
  }

  private void writeOperand(AbstractInsnNode node) throws IOException {
    int opcode = node.getOpcode();
    if (node instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) node;
      json.value(call.name).value(call.desc).value(call.owner);
    } else if (opcode == PUTFIELD) {
      json.value(((FieldInsnNode) node).name);
    } else if (node instanceof InvokeDynamicInsnNode) {
      Object[] arguments = ((InvokeDynamicInsnNode) node).bsmArgs;
      if (arguments.length > 1 && arguments[1] instanceof Handle) {
        json.value(((Handle) arguments[1]).getName());
      }
    } else if (opcode == BIPUSH || opcode == SIPUSH) {
      json.value(String.valueOf(((IntInsnNode) node).operand));
    } else if (opcode == LDC && ((LdcInsnNode) node).cst instanceof Number) {
      json.value(((LdcInsnNode) node).cst.toString());
    }
  }
}
