import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.function.BiConsumer;

/**
 * Runs {@code GeneratedTest} under the tracer without JUnit, each time in a new class loader.
 *
 * <p>Its arguments are the most executions that may fail, and the class folders. Each line that it
 * reads is a folder to put before those. The first run gives the outputs to expect. It answers each
 * line with the numbers of the executions whose outputs differ.
 */
public final class Replay {
  private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
  private static final List<String> EXPECTED = new ArrayList<>();

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    PrintStream answers = System.out;
    System.setOut(new PrintStream(PRINTED, true, StandardCharsets.UTF_8));
    for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
      URL[] folders = new URL[arguments.length];
      for (int place = 0; place < folders.length; place++) {
        folders[place] = Path.of(place == 0 ? lines.nextLine() : arguments[place]).toUri().toURL();
      }
      try (URLClassLoader loader = new URLClassLoader(folders)) {
        Thread.currentThread().setContextClassLoader(loader);
        answers.println(failing(loader, Integer.parseInt(arguments[0])));
      }
    }
  }

  private static List<Integer> failing(ClassLoader loader, int most)
      throws IOException, ReflectiveOperationException {
    Class<?> type = loader.loadClass("generated.GeneratedTest");
    Constructor<?> constructor = type.getDeclaredConstructor();
    Method inputs = type.getDeclaredMethod("inputs");
    Method execute = type.getDeclaredMethod("execute", String.class, String.class);
    Method.setAccessible(new Executable[] {constructor, inputs, execute}, true);
    Runnable started = observer("started");
    BiConsumer<String, String> finished = observer("finished");
    OutputStream console = observer("console");
    List<Integer> failing = new ArrayList<>();
    List<?> all = (List<?>) inputs.invoke(null);
    for (int number = 0; number < all.size() && failing.size() <= most; number++) {
      PRINTED.reset();
      started.run();
      execute.invoke(constructor.newInstance(), (Object[]) all.get(number));
      PRINTED.writeTo(console);
      finished.accept(type.getName(), "execute #" + (number + 1));
      String output = PRINTED.toString(StandardCharsets.UTF_8);
      if (number == EXPECTED.size()) {
        EXPECTED.add(output);
      } else if (!output.equals(EXPECTED.get(number))) {
        failing.add(number);
      }
    }
    return failing;
  }

  /** What the tracer has given the worker to call. */
  @SuppressWarnings("unchecked")
  private static <T> T observer(String name) throws ReflectiveOperationException {
    Field field = Class.forName("pitbridge.worker.TestObserver").getDeclaredField(name);
    field.setAccessible(true);
    return (T) field.get(null);
  }
}
