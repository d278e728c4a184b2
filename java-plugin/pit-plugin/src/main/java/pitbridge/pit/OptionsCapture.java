package pitbridge.pit;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.pitest.mutationtest.config.ConfigurationUpdater;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.plugin.Feature;
import org.pitest.plugin.FeatureSetting;

/**
 * Runs inside pitest-maven. Writes down the options that it derived from the build, then leaves it
 * nothing to mutate, so that it ends at once.
 */
public final class OptionsCapture implements ConfigurationUpdater {
  /** Set by the Maven extension, as a URI, which Maven's interpolation leaves alone. */
  private static final String FILE_SETTING = "pitbridge.optionsFile";

  @Override
  public void updateConfig(FeatureSetting setting, ReportOptions data) {
    Object file = data.getFreeFormProperties().remove(FILE_SETTING);
    if (file == null) {
      return;
    }
    JsonObject captured = new JsonObject();
    Gson gson = new Gson();
    captured.add("options", gson.toJsonTree(PitOptions.of(data)));
    captured.add("toolClassPath", gson.toJsonTree(toolClassPath()));
    try {
      Files.writeString(Path.of(URI.create(file.toString())), captured.toString());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    data.setTargetClasses(List.of("pitbridge.NoSuchClass"));
    data.setFailWhenNoMutations(false);
  }

  private static List<String> toolClassPath() {
    List<String> jars = new ArrayList<>();
    for (URL url : ((URLClassLoader) OptionsCapture.class.getClassLoader()).getURLs()) {
      try {
        jars.add(Path.of(url.toURI()).toString());
      } catch (URISyntaxException failure) {
        throw new IllegalStateException(failure);
      }
    }
    return jars;
  }

  @Override
  public Feature provides() {
    return Feature.named("pitbridge_options").withOnByDefault(true).withDescription(description());
  }

  @Override
  public String description() {
    return "Hands PIT's options to pitbridge";
  }
}
