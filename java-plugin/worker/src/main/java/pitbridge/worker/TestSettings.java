package pitbridge.worker;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What pitbridge tells a worker once, when it starts. */
final class TestSettings {
  final List<String> wovenArchives;
  final boolean usesPlatform;
  final List<String> includedGroups;
  final List<String> excludedGroups;
  final List<String> excludedRunners;
  final List<String> includedTestMethods;
  final Map<String, String> systemProperties = new LinkedHashMap<>();

  TestSettings(Channel channel) throws IOException {
    wovenArchives = channel.readTexts();
    usesPlatform = channel.readFlag();
    includedGroups = channel.readTexts();
    excludedGroups = channel.readTexts();
    excludedRunners = channel.readTexts();
    includedTestMethods = channel.readTexts();
    for (long left = channel.readNumber(); left > 0; left--) {
      systemProperties.put(channel.readText(), channel.readText());
    }
  }
}
