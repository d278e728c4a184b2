package pitbridge.worker;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * What pitbridge tells a worker once, when it starts. The fields of a suite mean what they do
 * there.
 */
final class TestSettings {
  /** The JVM runs one trial, on classes whose mutants are on from the start. */
  final boolean isClean;

  final List<String> wovenArchives;
  final List<String> classFolders;
  final CodeMap code;

  /** The folder in which reads of files are recorded. */
  final String project;

  /** What a JVM that a test starts needs to load the agent, and where it reports. */
  final List<String> agentArguments;

  final String childReport;

  final List<String> frameworks;
  final List<String> includedGroups;
  final List<String> excludedGroups;
  final List<String> excludedRunners;
  final List<String> includedMethods;
  final List<String> suiteFiles;
  final List<String> listeners;
  final Map<String, String> systemProperties;

  /** Empty under Gradle. */
  final String provider;

  final Map<String, String> providerProperties;
  final List<String> includedNames;
  final List<String> excludedNames;
  final List<String> includedEngines;
  final List<String> excludedEngines;
  final List<String> gradleJars;

  TestSettings(Channel channel) throws IOException {
    isClean = channel.readFlag();
    wovenArchives = channel.readTexts();
    classFolders = channel.readTexts();
    code = new CodeMap(channel.readTexts(), channel.readBytes(), channel.readBytes());
    project = channel.readText();
    agentArguments = channel.readTexts();
    childReport = channel.readText();
    frameworks = channel.readTexts();
    includedGroups = channel.readTexts();
    excludedGroups = channel.readTexts();
    excludedRunners = channel.readTexts();
    includedMethods = channel.readTexts();
    suiteFiles = channel.readTexts();
    listeners = channel.readTexts();
    systemProperties = channel.readPairs();
    provider = channel.readText();
    providerProperties = channel.readPairs();
    includedNames = channel.readTexts();
    excludedNames = channel.readTexts();
    includedEngines = channel.readTexts();
    excludedEngines = channel.readTexts();
    gradleJars = channel.readTexts();
  }

  boolean isSurefire() {
    return !provider.isEmpty();
  }

  BuildFilter newFilter() throws IOException, ReflectiveOperationException {
    return isSurefire()
        ? new SurefireFilter(provider, providerProperties)
        : new GradleFilter(includedNames, excludedNames, gradleJars);
  }

  /** By PIT's {@code includedTestMethods}, or by a {@code -Dtest} of Surefire before its 2.19. */
  boolean includesMethod(String name) {
    return includedMethods.isEmpty()
        || includedMethods.stream()
            .anyMatch(each -> name.matches("\\Q" + each.replace("*", "\\E.*\\Q") + "\\E"));
  }
}
