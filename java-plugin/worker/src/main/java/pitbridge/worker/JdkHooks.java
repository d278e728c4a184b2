package pitbridge.worker;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.UnmodifiableClassException;
import java.pitbridge.Agent;
import java.pitbridge.LoopGuard;
import java.pitbridge.Outside;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.pitest.reloc.asm.ClassReader;
import org.pitest.reloc.asm.ClassVisitor;
import org.pitest.reloc.asm.ClassWriter;
import org.pitest.reloc.asm.MethodVisitor;
import org.pitest.reloc.asm.Opcodes;

/**
 * Makes the JDK's methods that use a file, a port, a process or reflection report to {@link
 * Outside}, and lets {@link LoopGuard} end a wait for a lock.
 */
final class JdkHooks implements ClassFileTransformer {
  private static final String FILE = "java/io/File";
  private static final String CLASS = "java/lang/Class";
  private static final String PROCESS = "java/lang/ProcessImpl";
  private static final String PARKING = "java/util/concurrent/locks/LockSupport";
  private static final String PATH = "Ljava/nio/file/Path;";
  private static final int WRITES = -1;
  private static final int READS = -2;
  private static final Hook BIND = new Hook("bind(Ljava/net/SocketAddress;I", 1, WRITES);
  private static final Map<String, List<Hook>> HOOKS =
      Map.ofEntries(
          Map.entry(
              FILE,
              List.of(
                  new Hook("delete(", 0, WRITES),
                  new Hook("createNewFile(", 0, WRITES),
                  new Hook("mkdir(", 0, WRITES),
                  new Hook("renameTo(", 0, WRITES),
                  new Hook("renameTo(", 1, WRITES),
                  new Hook("exists(", 0, READS),
                  new Hook("isFile(", 0, READS),
                  new Hook("length(", 0, READS),
                  new Hook("list(", 0, READS),
                  new Hook("listFiles(", 0, READS))),
          Map.entry(
              "java/io/FileInputStream", List.of(new Hook("open(Ljava/lang/String;", 1, READS))),
          Map.entry(
              "java/io/FileOutputStream", List.of(new Hook("open(Ljava/lang/String;", 1, WRITES))),
          Map.entry(
              "java/io/RandomAccessFile",
              List.of(new Hook("<init>(Ljava/io/File;Ljava/lang/String;)", 1, 2))),
          Map.entry(
              "java/nio/file/Files",
              List.of(
                  new Hook("newOutputStream(", 0, WRITES),
                  new Hook("newByteChannel(" + PATH + "Ljava/util/Set;", 0, 1),
                  new Hook("createDirectory(", 0, WRITES),
                  new Hook("delete", 0, WRITES),
                  new Hook("move(", 0, WRITES),
                  new Hook("move(", 1, WRITES),
                  new Hook("copy(" + PATH + PATH, 0, READS),
                  new Hook("copy(" + PATH + PATH, 1, WRITES),
                  new Hook("copy(Ljava/io/InputStream;" + PATH, 1, WRITES),
                  new Hook("newInputStream(", 0, READS),
                  new Hook("newDirectoryStream(", 0, READS),
                  new Hook("exists(", 0, READS),
                  new Hook("size(", 0, READS))),
          Map.entry(
              "java/nio/channels/FileChannel",
              List.of(new Hook("open(" + PATH + "Ljava/util/Set;", 0, 1))),
          Map.entry("java/net/ServerSocket", List.of(BIND)),
          Map.entry("sun/nio/ch/ServerSocketChannelImpl", List.of(BIND)),
          Map.entry(CLASS, List.of(new Hook("privateGetDeclaredMethods(", 0, READS))),
          Map.entry(PARKING, List.of(new Hook("park(Ljava/lang/Object;", 0, READS))),
          Map.entry(PROCESS, List.of(new Hook("start([Ljava/lang/String;", 0, WRITES))));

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

  private JdkHooks() {}

  static void install() throws ClassNotFoundException, UnmodifiableClassException {
    if (isInstalled) {
      return;
    }
    isInstalled = true;
    List<Class<?>> hooked = new ArrayList<>();
    for (String name : HOOKS.keySet()) {
      hooked.add(Class.forName(name.replace('/', '.'), false, null));
    }
    // Loaded now, since loading a class can itself open a file.
    Outside.tell(null);
    LoopGuard.parks();
    Agent.instrumentation.addTransformer(new JdkHooks(), true);
    Agent.instrumentation.retransformClasses(hooked.toArray(new Class<?>[0]));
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
                code = reporting(code, hook, name);
              }
            }
            return code;
          }
        },
        0);
    return writer.toByteArray();
  }

  private static MethodVisitor reporting(MethodVisitor code, Hook hook, String owner) {
    return new MethodVisitor(Opcodes.ASM9, code) {
      @Override
      public void visitCode() {
        super.visitCode();
        if (owner.equals(PARKING)) {
          visitMethodInsn(Opcodes.INVOKESTATIC, "java/pitbridge/LoopGuard", "parks", "()V", false);
          return;
        }
        visitVarInsn(Opcodes.ALOAD, hook.subject);
        if (owner.equals(CLASS)) {
          call("reflect", "(Ljava/lang/Class;)V");
          return;
        }
        if (owner.equals(PROCESS)) {
          call("start", "([Ljava/lang/String;)[Ljava/lang/String;");
          visitVarInsn(Opcodes.ASTORE, hook.subject);
          return;
        }
        if (owner.equals(FILE) && hook.subject == 0) {
          visitFieldInsn(Opcodes.GETFIELD, FILE, "path", "Ljava/lang/String;");
        }
        if (hook.mode == WRITES) {
          visitInsn(Opcodes.ACONST_NULL);
        } else if (hook.mode == READS) {
          visitLdcInsn("r");
        } else {
          visitVarInsn(Opcodes.ALOAD, hook.mode);
        }
        call("use", "(Ljava/lang/Object;Ljava/lang/Object;)V");
      }

      private void call(String name, String descriptor) {
        visitMethodInsn(Opcodes.INVOKESTATIC, "java/pitbridge/Outside", name, descriptor, false);
      }
    };
  }
}
