package pitbridge.worker;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.pitbridge.Claims;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.pitest.reloc.asm.ClassReader;
import org.pitest.reloc.asm.ClassVisitor;
import org.pitest.reloc.asm.ClassWriter;
import org.pitest.reloc.asm.MethodVisitor;
import org.pitest.reloc.asm.Opcodes;

/** Makes the JDK's methods that change a file or open a port report to {@link Claims}. */
final class ClaimHooks implements ClassFileTransformer {
  private static final String FILE = "java/io/File";
  private static final String PATH = "Ljava/nio/file/Path;";
  private static final int ALWAYS = -1;
  private static final Hook BIND = new Hook("bind(Ljava/net/SocketAddress;I", 1, ALWAYS);
  private static final Map<String, List<Hook>> HOOKS =
      Map.of(
          FILE,
          List.of(
              new Hook("delete(", 0, ALWAYS),
              new Hook("createNewFile(", 0, ALWAYS),
              new Hook("mkdir(", 0, ALWAYS),
              new Hook("renameTo(", 0, ALWAYS)),
          "java/io/FileOutputStream",
          List.of(new Hook("open(Ljava/lang/String;", 1, ALWAYS)),
          "java/io/RandomAccessFile",
          List.of(new Hook("<init>(Ljava/io/File;Ljava/lang/String;)", 1, 2)),
          "java/nio/file/Files",
          List.of(
              new Hook("newOutputStream(", 0, ALWAYS),
              new Hook("newByteChannel(" + PATH + "Ljava/util/Set;", 0, 1),
              new Hook("createDirectory(", 0, ALWAYS),
              new Hook("delete", 0, ALWAYS),
              new Hook("move(", 1, ALWAYS),
              new Hook("copy(" + PATH + PATH, 1, ALWAYS)),
          "java/nio/channels/FileChannel",
          List.of(new Hook("open(" + PATH + "Ljava/util/Set;", 0, 1)),
          "java/net/ServerSocket",
          List.of(BIND),
          "sun/nio/ch/ServerSocketChannelImpl",
          List.of(BIND));

  private static boolean isInstalled;

  /** The start of a method's name and descriptor, and the places of two of its arguments. */
  private static final class Hook {
    final String method;
    final int subject;
    final int mode;

    Hook(String method, int subject, int mode) {
      this.method = method;
      this.subject = subject;
      this.mode = mode;
    }
  }

  private ClaimHooks() {}

  static void install(Instrumentation instrumentation) {
    if (isInstalled) {
      return;
    }
    isInstalled = true;
    try {
      List<Class<?>> hooked = new ArrayList<>();
      for (String name : HOOKS.keySet()) {
        hooked.add(Class.forName(name.replace('/', '.'), false, null));
      }
      // Loaded now, since loading a class can itself open a file.
      Claims.harvest();
      instrumentation.addTransformer(new ClaimHooks(), true);
      instrumentation.retransformClasses(hooked.toArray(new Class<?>[0]));
    } catch (ClassNotFoundException | UnmodifiableClassException failure) {
      throw new IllegalStateException("Cannot watch files and ports", failure);
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (redefined == null || !HOOKS.containsKey(name)) {
      return null;
    }
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String method, String descriptor, String generic, String[] thrown) {
            MethodVisitor code = super.visitMethod(access, method, descriptor, generic, thrown);
            for (Hook hook : HOOKS.get(name)) {
              if (method.concat(descriptor).startsWith(hook.method)) {
                return reporting(code, hook, name.equals(FILE));
              }
            }
            return code;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static MethodVisitor reporting(MethodVisitor code, Hook hook, boolean isInFile) {
    return new MethodVisitor(Opcodes.ASM9, code) {
      @Override
      public void visitCode() {
        super.visitCode();
        visitVarInsn(Opcodes.ALOAD, hook.subject);
        if (isInFile) {
          visitFieldInsn(Opcodes.GETFIELD, FILE, "path", "Ljava/lang/String;");
        }
        if (hook.mode == ALWAYS) {
          visitInsn(Opcodes.ACONST_NULL);
        } else {
          visitVarInsn(Opcodes.ALOAD, hook.mode);
        }
        visitMethodInsn(
            Opcodes.INVOKESTATIC,
            "java/pitbridge/Claims",
            "note",
            "(Ljava/lang/Object;Ljava/lang/Object;)V",
            false);
      }
    };
  }
}
