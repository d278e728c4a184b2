package pitbridge.worker;

import java.io.InputStream;
import java.io.PrintStream;
import java.pitbridge.StateDigest;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;

/**
 * JVM-wide settings as they were when this was made. Coverage records how each test changes them,
 * so that any worker can give a later test the values that it has in the build.
 */
final class JvmDefaults {
  // The names of the values. A system property has its own, which these cannot be taken for.
  private static final String LOCALE = "\0locale";
  private static final String DISPLAY_LOCALE = "\0display";
  private static final String FORMAT_LOCALE = "\0format";
  private static final String TIME_ZONE = "\0zone";

  /** The value of a property that has been cleared. */
  private static final String ABSENT = "\0";

  private final Locale locale = Locale.getDefault();
  private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);
  private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
  private final TimeZone timeZone = StateDigest.chosenTimeZone();
  private final Properties properties = System.getProperties();
  private final Properties propertyValues = (Properties) properties.clone();
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final Thread.UncaughtExceptionHandler handler =
      Thread.getDefaultUncaughtExceptionHandler();

  /** Puts these defaults back, and then makes changes that {@link #changesSince} has given. */
  void restoreWith(Map<String, String> changes) {
    Locale.setDefault(localeOf(changes.get(LOCALE), locale));
    Locale.setDefault(
        Locale.Category.DISPLAY, localeOf(changes.get(DISPLAY_LOCALE), displayLocale));
    Locale.setDefault(Locale.Category.FORMAT, localeOf(changes.get(FORMAT_LOCALE), formatLocale));
    String zone = changes.getOrDefault(TIME_ZONE, ABSENT);
    TimeZone.setDefault(zone.equals(ABSENT) ? timeZone : TimeZone.getTimeZone(zone));
    System.setProperties(properties);
    if (!properties.equals(propertyValues)) {
      properties.keySet().retainAll(propertyValues.keySet());
      properties.putAll(propertyValues);
    }
    changes.forEach(
        (name, value) -> {
          if (value.equals(ABSENT)) {
            properties.remove(name);
          } else if (!name.startsWith("\0")) {
            properties.put(name, value);
          }
        });
    System.setIn(in);
    System.setOut(out);
    System.setErr(err);
    Thread.setDefaultUncaughtExceptionHandler(handler);
  }

  Map<String, String> changesSince(JvmDefaults earlier) {
    Map<String, String> before = earlier.values();
    Map<String, String> changes = values();
    before.keySet().forEach(name -> changes.putIfAbsent(name, ABSENT));
    changes.entrySet().removeAll(before.entrySet());
    return changes;
  }

  private Map<String, String> values() {
    Map<String, String> values = new HashMap<>();
    propertyValues.stringPropertyNames().forEach(n -> values.put(n, propertyValues.getProperty(n)));
    // The JDK sets this one itself, when the time zone is first asked for.
    String systemZone = values.remove("user.timezone");
    if (timeZone != null && !timeZone.getID().equals(systemZone)) {
      values.put(TIME_ZONE, timeZone.getID());
    }
    values.put(LOCALE, locale.toLanguageTag());
    values.put(DISPLAY_LOCALE, displayLocale.toLanguageTag());
    values.put(FORMAT_LOCALE, formatLocale.toLanguageTag());
    return values;
  }

  private static Locale localeOf(String tag, Locale otherwise) {
    return tag == null ? otherwise : Locale.forLanguageTag(tag);
  }
}
