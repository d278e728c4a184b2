package pitbridge.worker;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.pitbridge.Footprint;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Gives every class loader, a test's own too, the woven form of the project's classes. */
public final class WovenClasses implements ClassFileTransformer {
  private static final Map<String, byte[]> WOVEN = new ConcurrentHashMap<>();
  private static final Map<String, byte[]> SWAPPED = new ConcurrentHashMap<>();
  static Instrumentation instrumentation;

  private WovenClasses() {}

  public static void premain(String arguments, Instrumentation given) {
    instrumentation = given;
    // Loaded now, because the transformer must not start loading a class that it needs itself.
    Footprint.begin(false);
    // Registered as unable to retransform, so that an inline mock is built on the woven class.
    instrumentation.addTransformer(new WovenClasses(), false);
  }

  static void load(List<String> archives) throws IOException {
    for (String archive : archives) {
      try (ZipFile zip = new ZipFile(archive)) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          WOVEN.putIfAbsent(entry.getName(), zip.getInputStream(entry).readAllBytes());
        }
      }
    }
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
    redefine(className, WOVEN.get(className.replace('.', '/')));
  }

  private static void redefine(String className, byte[] bytes) {
    try {
      for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
        if (loaded.getName().equals(className)) {
          instrumentation.redefineClasses(new ClassDefinition(loaded, bytes));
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
    if (isFromFolder(domain)) {
      Footprint.classLoaded();
    }
    return SWAPPED.getOrDefault(name, WOVEN.get(name));
  }

  private static boolean isFromFolder(ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    return source != null
        && source.getLocation() != null
        && source.getLocation().getPath().endsWith("/");
  }
}
