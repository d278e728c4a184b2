package pitbridge.tracer.weaving;

import static org.objectweb.asm.Opcodes.*;

import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import pitbridge.tracer.Watch;

/** Adds the calls of {@link Watch} to a method that already holds its mutants and their probes. */
final class WatchWeaver {
  private static final String PROBE = "java/pitbridge/Probe";
  private static final Set<String> SITE_PROBES =
      Set.of("opaque", "boundary", "ints", "longs", "floats", "doubles", "objects");
  private static final Map<Integer, String> BOXES =
      Map.of(
          Type.BOOLEAN, "Boolean",
          Type.CHAR, "Character",
          Type.BYTE, "Byte",
          Type.SHORT, "Short",
          Type.INT, "Integer",
          Type.FLOAT, "Float",
          Type.LONG, "Long",
          Type.DOUBLE, "Double");

  private final MethodNode method;

  private WatchWeaver(MethodNode method) {
    this.method = method;
  }

  static void weave(ClassNode type, MethodNode method, Map<Integer, Transformer.Site> sites) {
    WatchWeaver weaver = new WatchWeaver(method);
    boolean hasComparison = false;
    for (AbstractInsnNode node : method.instructions.toArray()) {
      Transformer.Site site = isSiteProbe(node) ? sites.get(pushed(node.getPrevious())) : null;
      if (site != null) {
        weaver.watch((MethodInsnNode) node, site);
        hasComparison |= site.followsComparison;
      }
    }
    if (hasComparison) {
      weaver.watchComparisons();
    }
    boolean isInSource = (method.access & ACC_SYNTHETIC) == 0 || method.name.startsWith("lambda$");
    if (isInSource) {
      Code onThrow = new Code().plain(DUP).call(Watch.class, "threw", "(Ljava/lang/Throwable;)V");
      Bracket.around(type, method, weaver.onEntry(type), weaver::onReturn, onThrow.plain(ATHROW));
    }
  }

  private void watch(MethodInsnNode probe, Transformer.Site site) {
    int mutant = pushed(probe.getPrevious());
    Type[] types = Type.getArgumentTypes(probe.desc);
    Code code = store(types);
    Code array = array(types, method.maxLocals);
    if (probe.name.equals("objects")) {
      // Operands.java must tell these from numbers that were boxed here.
      array.plain(DUP).push(2).local(ILOAD, method.maxLocals + 2).plain(I2L);
      boxed(Type.LONG_TYPE, array).plain(AASTORE);
    }
    code.add(array).push(site.followsComparison ? 1 : 0);
    code.call(Watch.class, "visit", "([Ljava/lang/Object;Z)V");
    method.instructions.insertBefore(probe, code.add(load(types)).instructions);
    if (!site.callee.isEmpty()) {
      watchCall(probe, site.callee, mutant);
    }
  }

  private void watchCall(AbstractInsnNode probe, String callee, int mutant) {
    AbstractInsnNode node = probe;
    while (!(node instanceof MethodInsnNode && ((MethodInsnNode) node).name.equals(callee))) {
      node = node.getNext();
    }
    Type[] types = Type.getArgumentTypes(((MethodInsnNode) node).desc);
    Code code = store(types).add(array(types, method.maxLocals)).push(mutant);
    code.call(Watch.class, "calling", "([Ljava/lang/Object;I)V");
    method.instructions.insertBefore(node, code.add(load(types)).instructions);
  }

  private void watchComparisons() {
    for (AbstractInsnNode node : method.instructions.toArray()) {
      int opcode = node.getOpcode();
      if (opcode >= LCMP && opcode <= DCMPG) {
        Type type =
            opcode == LCMP ? Type.LONG_TYPE : opcode <= FCMPG ? Type.FLOAT_TYPE : Type.DOUBLE_TYPE;
        Code code = store(type, type);
        boxed(type, code.local(type.getOpcode(ILOAD), method.maxLocals));
        boxed(type, code.local(type.getOpcode(ILOAD), method.maxLocals + type.getSize()));
        code.call(Watch.class, "compared", "(Ljava/lang/Object;Ljava/lang/Object;)V");
        method.instructions.insertBefore(node, code.add(load(type, type)).instructions);
      }
    }
  }

  private Code onEntry(ClassNode type) {
    boolean isStatic = (method.access & ACC_STATIC) != 0;
    Code code = new Code().add(new LdcInsnNode(Code.className(type) + "." + method.name));
    code = isStatic ? code.plain(ACONST_NULL) : code.local(ALOAD, 0);
    return code.add(array(Type.getArgumentTypes(method.desc), isStatic ? 0 : 1))
        .call(Watch.class, "enter", "(Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)V");
  }

  private Code onReturn() {
    Type result = Type.getReturnType(method.desc);
    if (result.getSort() == Type.VOID) {
      return new Code().call(Watch.class, "ended", "()V");
    }
    return boxed(result, new Code().plain(result.getSize() == 2 ? DUP2 : DUP))
        .call(Watch.class, "returned", "(Ljava/lang/Object;)V");
  }

  /** Moves the top of the stack into spare local variables, which no frame needs to know of. */
  private Code store(Type... types) {
    Code code = new Code();
    int slot = method.maxLocals;
    for (Type type : types) {
      code.instructions.insert(new VarInsnNode(type.getOpcode(ISTORE), slot));
      slot += type.getSize();
    }
    return code;
  }

  private Code load(Type... types) {
    Code code = new Code();
    int slot = method.maxLocals;
    for (Type type : types) {
      code.local(type.getOpcode(ILOAD), slot);
      slot += type.getSize();
    }
    return code;
  }

  private static Code array(Type[] types, int firstSlot) {
    Code code = new Code().push(types.length).add(new TypeInsnNode(ANEWARRAY, "java/lang/Object"));
    int slot = firstSlot;
    for (int place = 0; place < types.length; place++) {
      code.plain(DUP).push(place).local(types[place].getOpcode(ILOAD), slot);
      boxed(types[place], code).plain(AASTORE);
      slot += types[place].getSize();
    }
    return code;
  }

  private static Code boxed(Type type, Code code) {
    if (!BOXES.containsKey(type.getSort())) {
      return code;
    }
    String box = "java/lang/" + BOXES.get(type.getSort());
    String descriptor = "(" + type.getDescriptor() + ")L" + box + ";";
    return code.add(new MethodInsnNode(INVOKESTATIC, box, "valueOf", descriptor));
  }

  private static boolean isSiteProbe(AbstractInsnNode node) {
    return node instanceof MethodInsnNode
        && ((MethodInsnNode) node).owner.equals(PROBE)
        && SITE_PROBES.contains(((MethodInsnNode) node).name);
  }

  private static int pushed(AbstractInsnNode node) {
    return node instanceof IntInsnNode
        ? ((IntInsnNode) node).operand
        : node instanceof LdcInsnNode ? (Integer) ((LdcInsnNode) node).cst : -1;
  }
}
