package pitbridge.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** The JUnit Platform's configuration, from all the places where it looks for it. */
final class PlatformSettings {
  private static final Pattern CHANGES_TESTS =
      Pattern.compile("junit\\.jupiter\\.(extensions|execution\\.timeout)\\..*");
  private static final String LISTENERS =
      "META-INF/services/org.junit.platform.launcher.TestExecutionListener";

  private final Properties all = new Properties();

  /** The build's own parameters win over every other place. */
  PlatformSettings(Map<String, String> parameters) {
    try (InputStream file = ClassLoader.getSystemResourceAsStream("junit-platform.properties")) {
      if (file != null) {
        all.load(file);
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    all.putAll(System.getProperties());
    all.putAll(parameters);
  }

  boolean keepsInstances() {
    String lifecycle = all.getProperty("junit.jupiter.testinstance.lifecycle.default", "");
    return lifecycle.trim().equalsIgnoreCase("per_class");
  }

  /** Whether an extension, a listener or a limit can take part in a test that does not name it. */
  boolean reachesEveryTest() throws IOException {
    for (URL service : Collections.list(ClassLoader.getSystemResources(LISTENERS))) {
      try (InputStream file = service.openStream()) {
        String text = new String(file.readAllBytes(), UTF_8);
        if (!text.lines().allMatch(line -> line.matches("\\s*((#|org\\.junit\\.).*)?"))) {
          return true;
        }
      }
    }
    return keepsInstances()
        || all.stringPropertyNames().stream().anyMatch(CHANGES_TESTS.asMatchPredicate());
  }
}
