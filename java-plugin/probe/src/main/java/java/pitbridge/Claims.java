package java.pitbridge;

import java.io.File;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;

/** The files that tests change and the ports that they open, which other JVMs can meet too. */
public final class Claims {
  private static final int MOST = 10_000;
  private static final Set<String> CLAIMED = new HashSet<>();
  private static volatile boolean watching;

  private Claims() {}

  /** Called from the JDK's own methods. {@code mode} is null where the call always writes. */
  public static void note(Object subject, Object mode) {
    // Only the JDK's objects are asked anything, since a test may count the calls to its own.
    if (!watching || !isJdks(subject) || !writes(mode)) {
      return;
    }
    if (subject instanceof InetSocketAddress) {
      add("port:".concat(Integer.toString(((InetSocketAddress) subject).getPort())));
    } else if (subject instanceof String || subject instanceof Path || subject instanceof File) {
      add("file:".concat(subject.toString()));
    }
  }

  public static void watch() {
    watching = true;
  }

  /** Ends the watch. */
  public static synchronized String[] harvest() {
    watching = false;
    String[] claimed = CLAIMED.toArray(new String[0]);
    CLAIMED.clear();
    return claimed;
  }

  private static synchronized void add(String claim) {
    if (CLAIMED.size() < MOST) {
      CLAIMED.add(claim);
    }
  }

  private static boolean isJdks(Object subject) {
    return subject != null && subject.getClass().getClassLoader() == null;
  }

  private static boolean writes(Object mode) {
    if (mode instanceof Set) {
      Set<?> options = (Set<?>) mode;
      return options.contains(StandardOpenOption.WRITE)
          || options.contains(StandardOpenOption.APPEND);
    }
    return !"r".equals(mode);
  }
}
