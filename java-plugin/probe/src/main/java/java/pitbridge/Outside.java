package java.pitbridge;

import java.io.File;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** What tests do outside their JVM. The JDK's own methods are made to call this. */
public final class Outside {
  /** Each call comes before the deed. */
  public interface Listener {
    void reads(String file);

    void changes(String file);

    void opens(int port);

    /** Something looks up the methods of this class. */
    void reflects(String className);

    /** Returns the command to start in its place. */
    String[] starts(String[] command);
  }

  private static volatile Listener listener;

  /** The listener uses files too. */
  private static final ThreadLocal<Boolean> IS_LISTENING = new ThreadLocal<>();

  private Outside() {}

  /** Null ends the listening. */
  public static void tell(Listener next) {
    listener = next;
  }

  /** {@code mode} is null where the call always writes, and "r" where it never does. */
  public static void use(Object subject, Object mode) {
    Listener current = listener;
    // Only the JDK's objects are asked anything, since a test may count the calls to its own.
    if (current == null || !isJdks(subject) || IS_LISTENING.get() != null) {
      return;
    }
    IS_LISTENING.set(true);
    try {
      if (subject instanceof InetSocketAddress) {
        current.opens(((InetSocketAddress) subject).getPort());
      } else if (isFile(subject) && writes(mode)) {
        current.changes(subject.toString());
      } else if (isFile(subject)) {
        current.reads(subject.toString());
      }
    } finally {
      IS_LISTENING.remove();
    }
  }

  public static void reflect(Class<?> type) {
    Listener current = listener;
    if (current != null) {
      current.reflects(type.getName());
    }
  }

  public static String[] start(String[] command) {
    Listener current = listener;
    if (current == null) {
      return command;
    }
    IS_LISTENING.set(true);
    try {
      return current.starts(command);
    } finally {
      IS_LISTENING.remove();
    }
  }

  private static boolean isJdks(Object subject) {
    return subject != null && subject.getClass().getClassLoader() == null;
  }

  private static boolean isFile(Object subject) {
    return subject instanceof String
        || subject instanceof File
        || subject instanceof Path && subject.getClass().getName().startsWith("sun.nio.fs.");
  }

  private static boolean writes(Object mode) {
    if (mode instanceof Set) {
      Set<?> options = (Set<?>) mode;
      return options.contains(StandardOpenOption.WRITE)
          || options.contains(StandardOpenOption.APPEND)
          || options.contains(StandardOpenOption.DELETE_ON_CLOSE);
    }
    return !"r".equals(mode);
  }
}
