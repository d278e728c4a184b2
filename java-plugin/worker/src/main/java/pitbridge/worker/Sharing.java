package pitbridge.worker;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What the tests of a group can share besides static fields. Sent by name. */
enum Sharing {
  NOTHING,
  SET_UP,
  STEPS,
  CONTEXT;

  private static final Pattern STARTS_CONTEXT =
      Pattern.compile("(org\\.springframework|io\\.quarkus|io\\.micronaut)\\..*");
  private static final Pattern ORDERS = Pattern.compile(".*\\.(\\w+MethodOrder|Stepwise)");
  private static final Pattern SETS_UP =
      Pattern.compile(
          ".*\\.((Before|After)(All|Class)|ClassRule|RunWith|ExtendWith|RegisterExtension|static)");
  private static final Pattern GIVES_CONSTANTS =
      Pattern.compile(
          "org\\.junit\\.jupiter\\..*\\.((Parameterized|Repeated)Test|DisplayName|Tags?|Timeout"
              + "|(Value|Csv|CsvFile|Enum|Null|Empty|NullAndEmpty)Source)");

  /** Whether Jupiter is configured to make one instance for all of a class's tests. */
  static boolean keepsInstancesByDefault;

  /** Frameworks are known by their annotations' names, since any of them may be absent. */
  static Sharing of(Class<?> testClass, boolean hasOneInstance) {
    Set<String> marks = new HashSet<>();
    try {
      collect(testClass, marks);
    } catch (LinkageError | RuntimeException unreadable) {
      return STEPS;
    }
    if (marks.stream().anyMatch(STARTS_CONTEXT.asMatchPredicate())) {
      return CONTEXT;
    }
    boolean keepsInstance =
        hasOneInstance || marks.contains("PER_CLASS") || keepsInstancesByDefault;
    if (marks.stream().anyMatch(ORDERS.asMatchPredicate())
        || keepsInstance && marks.contains("field")) {
      return STEPS;
    }
    return marks.stream().anyMatch(SETS_UP.asMatchPredicate()) || marks.contains("suite")
        ? SET_UP
        : NOTHING;
  }

  /** What the cases of a parameterised or repeated test share. A provider can reuse an object. */
  static Sharing ofCases(Method template) {
    for (Annotation annotation : template.getDeclaredAnnotations()) {
      if (!GIVES_CONSTANTS.matcher(annotation.annotationType().getName()).matches()) {
        return SET_UP;
      }
    }
    return NOTHING;
  }

  private static void collect(Class<?> type, Set<String> marks) {
    if (type == null || type.getName().matches("(java|junit)\\..*")) {
      return;
    }
    collectAnnotations(type, marks);
    for (Method method : type.getDeclaredMethods()) {
      // An extension on a method, as behind @ParameterizedTest, concerns that method alone.
      for (Annotation annotation : method.getDeclaredAnnotations()) {
        String name = annotation.annotationType().getName();
        marks.add(name.endsWith(".ExtendWith") ? "" : name);
      }
      if (method.getName().equals("suite") && Modifier.isStatic(method.getModifiers())) {
        marks.add("suite");
      }
    }
    for (Field field : type.getDeclaredFields()) {
      collectAnnotations(field, marks);
      if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
        marks.add("field");
      } else if (field.getDeclaredAnnotations().length > 0) {
        // A framework fills it once for the class, such as with a temporary folder.
        marks.add(".static");
      }
    }
    collect(type.getSuperclass(), marks);
    for (Class<?> each : type.getInterfaces()) {
      collect(each, marks);
    }
  }

  private static void collectAnnotations(AnnotatedElement element, Set<String> marks) {
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      String name = annotation.annotationType().getName();
      if (name.endsWith(".TestInstance") && annotation.toString().contains("PER_CLASS")) {
        marks.add("PER_CLASS");
      }
      if (name.endsWith("With") && annotation.toString().contains("org.springframework.")) {
        marks.add("org.springframework.test");
      }
      if (marks.add(name)) {
        collectAnnotations(annotation.annotationType(), marks);
      }
    }
  }
}
