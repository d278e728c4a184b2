package pitbridge.worker;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Calls a class's Jupiter tests without the launcher, whose discovery takes longer than most tests.
 * That is only for a test in which nothing takes part but its method and the class's own hooks.
 */
final class PlainMethods {
  private static final String API = "org.junit.jupiter.api.";
  private static final List<String> HOOKS =
      List.of("BeforeAll", "BeforeEach", "AfterEach", "AfterAll");

  /** These change nothing in how a test runs. */
  private static final Pattern INERT =
      Pattern.compile(
          "(java\\.lang|kotlin)\\.\\w+|org\\.junit\\.jupiter\\.api\\.(DisplayName\\w*|Tags?)");

  private static final Set<String> ABORTS =
      Set.of(
          "org.opentest4j.TestAbortedException", "org.junit.internal.AssumptionViolatedException");

  private static final ClassValue<PlainMethods> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected PlainMethods computeValue(Class<?> type) {
          return new PlainMethods(type);
        }
      };

  /** By their unique ids. Empty if the class is not plain. */
  private final Map<String, Method> tests = new HashMap<>();

  /** By their annotations' simple names, in the order in which they run. */
  private final Map<String, List<Method>> hooks = new HashMap<>();

  private Constructor<?> constructor;

  private PlainMethods(Class<?> testClass) {
    HOOKS.forEach(hook -> hooks.put(hook, new ArrayList<>()));
    try {
      if (!read(testClass)) {
        tests.clear();
      }
    } catch (ReflectiveOperationException | LinkageError | RuntimeException unusual) {
      tests.clear();
    }
  }

  /** Returns false, having run nothing, unless all of the names are those of plain tests. */
  static boolean run(Class<?> testClass, List<String> names, Results results) {
    PlainMethods plain = OF_CLASS.get(testClass);
    if (names.isEmpty() || !plain.tests.keySet().containsAll(names)) {
      return false;
    }
    if (plain.hooks.get("BeforeAll").stream().allMatch(hook -> call(hook, null, results))) {
      for (int i = 0; i < names.size() && !results.shouldStop(); i++) {
        plain.runTest(names.get(i), results);
      }
    }
    plain.hooks.get("AfterAll").forEach(hook -> call(hook, null, results));
    return true;
  }

  private void runTest(String name, Results results) {
    Object instance;
    try {
      // As in Jupiter, the test begins only once its instance is made.
      instance = constructor.newInstance();
    } catch (ReflectiveOperationException | LinkageError failure) {
      results.beginTest(name);
      report(failure, results);
      results.end();
      return;
    }
    results.beginTest(name);
    if (hooks.get("BeforeEach").stream().allMatch(hook -> call(hook, instance, results))) {
      call(tests.get(name), instance, results);
    }
    hooks.get("AfterEach").forEach(hook -> call(hook, instance, results));
    Thread.interrupted();
    results.end();
  }

  /** Returns whether it ran to its end. */
  private static boolean call(Method method, Object instance, Results results) {
    try {
      method.invoke(instance);
      return true;
    } catch (ReflectiveOperationException | LinkageError failure) {
      report(failure, results);
      return false;
    }
  }

  private static void report(Throwable thrown, Results results) {
    Throwable failure = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    if (failure instanceof OutOfMemoryError) {
      throw (OutOfMemoryError) failure;
    }
    for (Class<?> type = failure.getClass(); type != null; type = type.getSuperclass()) {
      if (ABORTS.contains(type.getName())) {
        return;
      }
    }
    results.fail(failure);
  }

  /** Returns whether the class is plain. */
  private boolean read(Class<?> testClass) throws ReflectiveOperationException {
    constructor = testClass.getDeclaredConstructor();
    constructor.setAccessible(true);
    boolean isPlain = marksOf(constructor).isEmpty();
    Set<String> overriding = new HashSet<>();
    for (Class<?> type = testClass; type != Object.class; type = type.getSuperclass()) {
      isPlain &= marksOf(type).isEmpty() && haveNoMarks(type.getInterfaces());
      for (Field field : type.getDeclaredFields()) {
        isPlain &= marksOf(field).isEmpty();
      }
      for (Method method : type.getDeclaredMethods()) {
        boolean isOwn = method.getParameterCount() == 0 && overriding.add(method.getName());
        isPlain &= add(testClass, method, isOwn);
      }
    }
    return isPlain;
  }

  /** Returns false if the method may take part in the class's tests in some other way. */
  private boolean add(Class<?> testClass, Method method, boolean isOwn) {
    List<String> marks = marksOf(method);
    for (String hook : HOOKS) {
      if (marks.contains(API + hook)) {
        List<Method> same = hooks.get(hook);
        // Jupiter has an order of its own for several in one class.
        boolean isOnly =
            same.stream().noneMatch(each -> each.getDeclaringClass() == method.getDeclaringClass());
        method.setAccessible(true);
        same.add(hook.startsWith("Before") ? 0 : same.size(), method);
        return isOwn && isOnly && marks.size() == 1;
      }
    }
    if (isOwn && marks.equals(List.of(API + "Test"))) {
      method.setAccessible(true);
      String id = "[engine:junit-jupiter]/[class:" + testClass.getName() + "]/[method:";
      tests.put(id + method.getName() + "()]", method);
    }
    // Anyone else's annotation may stand for a hook.
    return marks.stream().allMatch(mark -> mark.startsWith("org.junit."));
  }

  private static boolean haveNoMarks(Class<?>[] interfaces) {
    boolean hasNone = true;
    for (Class<?> type : interfaces) {
      hasNone &= marksOf(type).isEmpty() && haveNoMarks(type.getInterfaces());
      for (Method method : type.getDeclaredMethods()) {
        hasNone &= marksOf(method).isEmpty();
      }
    }
    return hasNone;
  }

  private static List<String> marksOf(AnnotatedElement element) {
    List<String> marks = new ArrayList<>();
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      if (!INERT.matcher(annotation.annotationType().getName()).matches()) {
        marks.add(annotation.annotationType().getName());
      }
    }
    return marks;
  }
}
