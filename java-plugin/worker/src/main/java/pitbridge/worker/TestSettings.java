package pitbridge.worker;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What pitbridge tells a worker once, when it starts. */
final class TestSettings {
  final List<String> wovenArchives;
  final List<String> classFolders;
  final CodeMap code;

  /** The folder in which reads of files are recorded. */
  final String project;

  /** What a JVM that a test starts needs to load the agent, and where it reports. */
  final List<String> agentArguments;

  final String childReport;

  final boolean usesPlatform;
  final boolean discoversTwice;
  final List<String> includedGroups;
  final List<String> excludedGroups;
  final List<String> excludedRunners;
  final List<String> includedTestMethods;
  final Map<String, String> systemProperties = new LinkedHashMap<>();

  TestSettings(Channel channel) throws IOException {
    wovenArchives = channel.readTexts();
    classFolders = channel.readTexts();
    code = new CodeMap(channel.readTexts(), channel.readBytes(), channel.readBytes());
    project = channel.readText();
    agentArguments = channel.readTexts();
    childReport = channel.readText();
    usesPlatform = channel.readFlag();
    discoversTwice = channel.readFlag();
    includedGroups = channel.readTexts();
    excludedGroups = channel.readTexts();
    excludedRunners = channel.readTexts();
    includedTestMethods = channel.readTexts();
    for (long left = channel.readNumber(); left > 0; left--) {
      systemProperties.put(channel.readText(), channel.readText());
    }
  }
}
