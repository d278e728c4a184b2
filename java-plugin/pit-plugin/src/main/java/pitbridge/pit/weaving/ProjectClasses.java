package pitbridge.pit.weaving;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.classinfo.ComputeClassWriter;

/** The classes on a module's test class path. Safe to share between threads. */
public final class ProjectClasses implements ClassByteArraySource, AutoCloseable {
  private final URLClassLoader loader;
  private final Map<String, Optional<byte[]>> bytesByName = new ConcurrentHashMap<>();
  private final Hierarchy hierarchy = new Hierarchy(this);

  public ProjectClasses(List<String> classPath) throws IOException {
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = Path.of(classPath.get(i)).toUri().toURL();
    }
    loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }

  @Override
  public Optional<byte[]> getBytes(String className) {
    return bytesByName.computeIfAbsent(className.replace('.', '/'), this::read);
  }

  String commonSuperclass(String first, String second) {
    return hierarchy.common(first, second);
  }

  /** Whether the JVM's verifier takes these bytes. None of the project's code is run. */
  boolean verifies(String internalName, byte[] bytes) {
    String name = internalName.replace('/', '.');
    // The verifier compares classes by loader too, so the class's neighbours must share its loader.
    ClassLoader scratch =
        new ClassLoader(ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String wanted) throws ClassNotFoundException {
            byte[] found =
                wanted.equals(name)
                    ? bytes
                    : getBytes(wanted).orElseThrow(() -> new ClassNotFoundException(wanted));
            return defineClass(wanted, found, 0, found.length);
          }
        };
    try {
      Class.forName(name, false, scratch).getDeclaredConstructors();
      return true;
    } catch (VerifyError | ClassFormatError rejected) {
      return rejected instanceof UnsupportedClassVersionError;
    } catch (ClassNotFoundException | LinkageError | SecurityException cannotTell) {
      // The class needs an optional dependency that is missing, so no test can load it either.
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  private Optional<byte[]> read(String internalName) {
    try (InputStream stream = open(internalName + ".class")) {
      return stream == null ? Optional.empty() : Optional.of(stream.readAllBytes());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The JDK's tools, such as javac, are beyond the platform's loader, and beside our own jars. */
  private InputStream open(String file) throws IOException {
    InputStream own = loader.getResourceAsStream(file);
    URL tool = own == null ? ClassLoader.getSystemResource(file) : null;
    return tool != null && tool.getProtocol().equals("jrt") ? tool.openStream() : own;
  }

  /** Opens up the method by which PIT itself works out stack frames. */
  private static final class Hierarchy extends ComputeClassWriter {
    Hierarchy(ClassByteArraySource source) {
      super(source, new ConcurrentHashMap<>(), 0);
    }

    String common(String first, String second) {
      return getCommonSuperClass(first, second);
    }
  }
}
