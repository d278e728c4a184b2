package pitbridge.worker;

import java.io.InputStream;
import java.io.PrintStream;
import java.pitbridge.StateDigest;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** JVM-wide settings. A mutant that fails a test midway can leave any of them changed. */
final class JvmDefaults {
  private final Locale locale = Locale.getDefault();
  private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);
  private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
  private final TimeZone timeZone = StateDigest.chosenTimeZone();
  private final Properties properties = System.getProperties();
  private final Properties propertyValues = (Properties) properties.clone();
  private final InputStream in = System.in;
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();
  private final Thread.UncaughtExceptionHandler handler =
      Thread.getDefaultUncaughtExceptionHandler();

  void restore() {
    Locale.setDefault(locale);
    Locale.setDefault(Locale.Category.DISPLAY, displayLocale);
    Locale.setDefault(Locale.Category.FORMAT, formatLocale);
    TimeZone.setDefault(timeZone);
    System.setProperties(properties);
    if (!properties.equals(propertyValues)) {
      properties.keySet().retainAll(propertyValues.keySet());
      properties.putAll(propertyValues);
    }
    System.setIn(in);
    System.setOut(out);
    System.setErr(err);
    Thread.currentThread().setContextClassLoader(contextLoader);
    Thread.setDefaultUncaughtExceptionHandler(handler);
  }
}
