package pitbridge.pit;

import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.testapi.TestGroupConfig;

/** PIT's options as plain data, as pit_settings.py writes them. */
final class PitOptions {
  List<String> classPath;
  List<String> codePaths;
  List<String> targetClasses;
  List<String> excludedClasses;
  List<String> excludedMethods;
  List<String> avoidCallsTo;

  /** Besides the others, or besides PIT's own list of logging libraries. */
  List<String> alsoAvoidCallsTo = List.of();

  List<String> mutators;
  List<String> features;
  String mutationEngine;
  boolean detectInlinedCode;
  Map<String, String> pluginConfiguration = new TreeMap<>();
  String projectBase;
  String configDir;
  List<String> testClasses;
  List<String> includedGroups;
  List<String> excludedGroups;
  List<String> excludedRunners;
  List<String> includedTestMethods;
  boolean skipFailingTests;
  String java;
  List<String> jvmArguments;
  Map<String, String> environment;
  long timeoutConstant;
  float timeoutFactor;

  ReportOptions toReportOptions() {
    ReportOptions data = new ReportOptions();
    data.setClassPathElements(classPath);
    // PIT reads these paths as globs, and does not escape the characters replaced here.
    data.setCodePaths(
        codePaths.stream().map(path -> path.replaceAll("[{}^|]", "?")).collect(toList()));
    data.setTargetClasses(targetClasses);
    data.setExcludedClasses(excludedClasses);
    data.setExcludedMethods(excludedMethods);
    data.setLoggingClasses(avoidCallsTo);
    List<String> avoided = new ArrayList<>(data.getLoggingClasses());
    avoided.addAll(alsoAvoidCallsTo);
    data.setLoggingClasses(avoided);
    data.setMutators(mutators);
    // This feature makes tests headless, which their build does not.
    List<String> wanted = new ArrayList<>(features);
    wanted.removeIf(feature -> feature.substring(1).equalsIgnoreCase("macos_focus"));
    wanted.add("-macos_focus");
    data.setFeatures(wanted);
    data.setMutationEngine(mutationEngine);
    data.setDetectInlinedCode(detectInlinedCode);
    Properties configuration = new Properties();
    configuration.putAll(pluginConfiguration);
    data.setFreeFormProperties(configuration);
    data.setProjectBase(projectBase == null ? null : Path.of(projectBase));
    data.setConfigDir(configDir);
    data.setSourceDirs(List.of());
    data.setTargetTests(List.of(new HashSet<>(testClasses)::contains));
    data.setGroupConfig(new TestGroupConfig(excludedGroups, includedGroups));
    data.setExcludedRunners(excludedRunners);
    data.setIncludedTestMethods(includedTestMethods);
    data.setSkipFailingTests(skipFailingTests);
    data.setJavaExecutable(java);
    data.addChildJVMArgs(jvmArguments);
    data.setTimeoutConstant(timeoutConstant);
    data.setTimeoutFactor(timeoutFactor);
    data.setFailWhenNoMutations(false);
    return data;
  }
}
