package java.pitbridge;

import java.lang.instrument.Instrumentation;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** How {@link StateDigest} reads the objects of one class. */
final class Shape {
  enum Kind {
    /** Its text says all. */
    VALUE,
    /** Part of the JVM or of a framework, which changes whatever the tests do. */
    MACHINERY,
    ARRAY,
    HASH_MAP,
    REFERENCE,
    THREAD_LOCAL,
    FIELDS
  }

  private static final Set<Class<?>> HASH_MAPS =
      Set.of(
          HashMap.class,
          Hashtable.class,
          Properties.class,
          ConcurrentHashMap.class,
          IdentityHashMap.class,
          WeakHashMap.class);

  private static final Pattern VALUES =
      Pattern.compile(
          "java\\.(math\\..*|time\\.\\w+|lang\\.(Boolean|Byte|Character|Short|Integer|Long|Float"
              + "|Double|String|StringBuilder|StringBuffer|Class)|io\\.File|net\\.UR[IL]"
              + "|util\\.(Locale|UUID|Currency|regex\\.Pattern))|sun\\.nio\\.(fs\\.\\w+Path|cs\\.\\w+)");

  private static final Pattern MACHINERY =
      Pattern.compile(
          "java\\.(lang\\.(ClassLoader|Thread|ThreadGroup|Module|Throwable|ClassValue|(invoke|reflect)"
              + "\\..*|ref\\.(Cleaner|ReferenceQueue))|security\\..*|io\\.(PrintStream|FileDescriptor)"
              + "|util\\.(ResourceBundle|logging\\.Logger|concurrent\\.(locks\\..*"
              + "|AbstractExecutorService)))|(sun|jdk)\\..*|(org\\.(slf4j|apache\\.(log4j|logging"
              + "|commons\\.logging)|jboss\\.logging|springframework\\.(context|beans)|codehaus"
              + "\\.groovy)|ch\\.qos)\\..*|groovy\\.lang\\..*");

  /** What the classes of the JDK and Guava's collections fill in when they are first read. */
  private static final Set<String> CACHES =
      Set.of(
          "keySet",
          "values",
          "entrySet",
          "navigableKeySet",
          "descendingMap",
          "modCount",
          "hash",
          "asList");

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(type);
        }
      };

  private static final ClassValue<Field[]> STATIC_FIELDS =
      new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          return readableFields(type, true).toArray(new Field[0]);
        }
      };

  static final Field DEFAULT_TIME_ZONE;
  private static final Field THREAD_LOCALS;
  private static final Method GET_ENTRY;
  private static final Field ENTRY_VALUE;

  static {
    try {
      open(TimeZone.class);
      open(Thread.class);
      DEFAULT_TIME_ZONE = TimeZone.class.getDeclaredField("defaultTimeZone");
      THREAD_LOCALS = Thread.class.getDeclaredField("threadLocals");
      GET_ENTRY = THREAD_LOCALS.getType().getDeclaredMethod("getEntry", ThreadLocal.class);
      ENTRY_VALUE = GET_ENTRY.getReturnType().getDeclaredField("value");
      Field.setAccessible(new Field[] {DEFAULT_TIME_ZONE, THREAD_LOCALS, ENTRY_VALUE}, true);
      GET_ENTRY.setAccessible(true);
    } catch (ReflectiveOperationException unknownJdk) {
      throw new IllegalStateException(unknownJdk);
    }
  }

  final Kind kind;
  final Field[] fields;

  private final int nameHash;

  private Shape(Class<?> type) {
    kind = kindOf(type);
    // A lambda's class has a new name in every class loader.
    nameHash = type.isSynthetic() ? 0 : type.getName().hashCode();
    List<Field> all = new ArrayList<>();
    for (Class<?> each = type; kind == Kind.FIELDS && each != null; each = each.getSuperclass()) {
      all.addAll(readableFields(each, false));
    }
    all.removeIf(Shape::isCache);
    fields = all.toArray(new Field[0]);
  }

  static Shape of(Class<?> type) {
    return SHAPES.get(type);
  }

  static Field[] staticFields(Class<?> type) {
    return STATIC_FIELDS.get(type);
  }

  /** Unlike {@code get}, this makes no initial value. */
  static Object valueInThisThread(ThreadLocal<?> local) throws ReflectiveOperationException {
    Object map = THREAD_LOCALS.get(Thread.currentThread());
    Object entry = map == null ? null : GET_ENTRY.invoke(map, local);
    return entry == null ? null : ENTRY_VALUE.get(entry);
  }

  boolean hasContents() {
    return kind != Kind.VALUE && kind != Kind.MACHINERY;
  }

  long shallowHash(Object value) {
    if (value instanceof Integer || value instanceof Character || value instanceof Boolean) {
      return value.hashCode();
    }
    if (value instanceof Enum) {
      return 31L * nameHash + ((Enum<?>) value).name().hashCode();
    }
    if (value instanceof Pattern) {
      return 31L * value.toString().hashCode() + ((Pattern) value).flags();
    }
    if (value instanceof TimeZone && value.getClass().getClassLoader() == null) {
      return ((TimeZone) value).getID().hashCode();
    }
    return kind == Kind.VALUE ? value.toString().hashCode() : nameHash;
  }

  private static boolean isCache(Field field) {
    Class<?> owner = field.getDeclaringClass();
    boolean isGuavas = owner.getName().startsWith("com.google.common.collect.Immutable");
    return (owner.getClassLoader() == null || isGuavas) && CACHES.contains(field.getName());
  }

  private static Kind kindOf(Class<?> type) {
    if (type.isArray()) {
      return Kind.ARRAY;
    }
    if (HASH_MAPS.contains(type)) {
      return Kind.HASH_MAP;
    }
    if (VALUES.matcher(type.getName()).matches()) {
      return Kind.VALUE;
    }
    if (ThreadLocal.class.isAssignableFrom(type)) {
      return Kind.THREAD_LOCAL;
    }
    if (Reference.class.isAssignableFrom(type) && type.getName().startsWith("java.lang.ref.")) {
      return Kind.REFERENCE;
    }
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      if (MACHINERY.matcher(each.getName()).matches() || each == Reference.class) {
        return Kind.MACHINERY;
      }
    }
    return Kind.FIELDS;
  }

  private static List<Field> readableFields(Class<?> type, boolean statics) {
    List<Field> readable = new ArrayList<>();
    try {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) == statics
            && !(statics && field.isSynthetic())) {
          open(type);
          field.setAccessible(true);
          readable.add(field);
        }
      }
    } catch (LinkageError | InaccessibleObjectException | SecurityException unreadable) {
      // A field's type is an optional dependency that is missing.
    }
    return readable;
  }

  /** Opens a package to the boot class path alone, so that the tests gain no access by it. */
  private static void open(Class<?> type) {
    Module own = Shape.class.getModule();
    Instrumentation instrumentation = Agent.instrumentation;
    if (instrumentation != null && !type.getModule().isOpen(type.getPackageName(), own)) {
      Map<String, Set<Module>> opens = Map.of(type.getPackageName(), Set.of(own));
      instrumentation.redefineModule(
          type.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    }
  }
}
