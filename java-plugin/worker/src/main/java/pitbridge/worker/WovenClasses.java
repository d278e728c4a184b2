package pitbridge.worker;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.pitbridge.Agent;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Gives every class loader, a test's own too, the woven form of the project's classes. */
public final class WovenClasses implements ClassFileTransformer {
  private static final Map<String, Woven> WOVEN = new ConcurrentHashMap<>();
  private static final Map<String, byte[]> SWAPPED = new ConcurrentHashMap<>();

  /** The classes that were loaded from a folder before any archive was. */
  private static final Set<String> EARLY = ConcurrentHashMap.newKeySet();

  /** A class in an archive. It is unpacked when it is first needed, as most tests' never are. */
  private static final class Woven {
    final ZipFile archive;
    final ZipEntry entry;
    private byte[] bytes;

    Woven(ZipFile archive, ZipEntry entry) {
      this.archive = archive;
      this.entry = entry;
    }

    /** The comment of a class without mutants holds a hash of its original. */
    boolean replaces(byte[] original) {
      return entry.getComment() == null
          || entry.getComment().equals(Integer.toString(Arrays.hashCode(original)));
    }

    synchronized byte[] bytes() {
      if (bytes == null) {
        try (InputStream stream = archive.getInputStream(entry)) {
          bytes = stream.readAllBytes();
        } catch (IOException unreadable) {
          // The JVM would ignore an exception, and go on with a class that has no mutants.
          Runtime.getRuntime().halt(1);
        }
      }
      return bytes;
    }
  }

  private WovenClasses() {}

  public static void premain(String arguments, Instrumentation given) throws IOException {
    Agent.instrumentation = given;
    // Registered as unable to retransform, so that an inline mock is built on the woven class.
    given.addTransformer(new WovenClasses(), false);
    ChildJvms.joinParent();
  }

  /** The archives stay open for as long as this JVM lives. */
  static void load(List<String> archives) throws IOException {
    for (String archive : archives) {
      ZipFile zip = new ZipFile(archive);
      for (ZipEntry entry : Collections.list(zip.entries())) {
        WOVEN.putIfAbsent(entry.getName(), new Woven(zip, entry));
      }
    }
  }

  static boolean hasMissedAny() {
    return !EARLY.isEmpty();
  }

  /** Puts PIT's own mutant in place of a class. Returns false if the JVM rejects it. */
  static boolean swapIn(String className, String mutantFile) throws IOException {
    byte[] mutant = Files.readAllBytes(Path.of(mutantFile));
    SWAPPED.put(className.replace('.', '/'), mutant);
    try {
      redefine(className, mutant);
      return true;
    } catch (VerifyError | ClassFormatError rejected) {
      SWAPPED.clear();
      return false;
    }
  }

  static void swapOut(String className) {
    SWAPPED.clear();
    redefine(className, WOVEN.get(className.replace('.', '/')).bytes());
  }

  private static void redefine(String className, byte[] bytes) {
    try {
      for (Class<?> loaded : Agent.instrumentation.getAllLoadedClasses()) {
        if (loaded.getName().equals(className)) {
          Agent.instrumentation.redefineClasses(new ClassDefinition(loaded, bytes));
        }
      }
    } catch (ClassNotFoundException | UnmodifiableClassException failure) {
      throw new IllegalStateException("Cannot redefine " + className, failure);
    }
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    if (loader == null || name == null || redefined != null) {
      return null;
    }
    if (WOVEN.isEmpty() && isFromFolder(domain)) {
      EARLY.add(name);
    }
    Woven woven = WOVEN.get(name);
    return woven == null || !woven.replaces(bytes)
        ? null
        : SWAPPED.getOrDefault(name, woven.bytes());
  }

  private static boolean isFromFolder(ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    return source != null
        && source.getLocation() != null
        && source.getLocation().getPath().endsWith("/");
  }
}
