package pitbridge.worker;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;

/**
 * Loads the project's classes and its tests anew, so that their static fields start afresh. The
 * libraries stay those of the warm JVM.
 */
final class ProjectLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Set<String> ownClasses;

  ProjectLoader(List<String> folders, Set<String> ownClasses) throws IOException {
    super(new URL[0], getSystemClassLoader());
    this.ownClasses = ownClasses;
    for (String folder : folders) {
      addURL(Path.of(folder).toUri().toURL());
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!ownClasses.contains(name)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      try {
        return loaded == null ? findClass(name) : loaded;
      } catch (ClassNotFoundException ofAnotherModule) {
        return super.loadClass(name, resolve);
      }
    }
  }

  /** The parent has the same folders, and each resource must be found once. */
  @Override
  public Enumeration<URL> findResources(String name) {
    return Collections.emptyEnumeration();
  }
}
