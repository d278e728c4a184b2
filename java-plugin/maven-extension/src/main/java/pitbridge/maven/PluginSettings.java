package pitbridge.maven;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * A plugin's configuration as plain data, with expressions filled in as the plugin would see them.
 */
final class PluginSettings {
  private static final Pattern EXPRESSION = Pattern.compile("[$@]\\{([^}]+)}");
  private static final int DEEPEST_NESTING = 10;

  /** Surefire's parameters that a property sets when the pom does not. */
  private static final Map<String, String> SUREFIRE_PROPERTIES =
      Map.ofEntries(
          Map.entry("argLine", "argLine"),
          Map.entry("groups", "groups"),
          Map.entry("excludedGroups", "excludedGroups"),
          Map.entry("test", "test"),
          Map.entry("jvm", "jvm"),
          Map.entry("runOrder", "surefire.runOrder"),
          Map.entry("enableAssertions", "enableAssertions"),
          Map.entry("skipTests", "skipTests"),
          Map.entry("skip", "maven.test.skip"),
          Map.entry("testFailureIgnore", "maven.test.failure.ignore"),
          Map.entry("includes", "surefire.includes"),
          Map.entry("excludes", "surefire.excludes"),
          Map.entry("includesFile", "surefire.includesFile"),
          Map.entry("excludesFile", "surefire.excludesFile"),
          Map.entry("systemPropertiesFile", "surefire.systemPropertiesFile"));

  private final MojoExecutionEvent event;
  private final PluginParameterExpressionEvaluator evaluator;

  PluginSettings(MojoExecutionEvent event) {
    this.event = event;
    this.evaluator =
        new PluginParameterExpressionEvaluator(event.getSession(), event.getExecution());
  }

  /** One configuration for each execution that {@code mvn test} would run. */
  List<Object> ofSurefire() {
    List<Object> executions = new ArrayList<>();
    Plugin surefire =
        event.getProject().getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
    for (PluginExecution execution :
        surefire == null ? List.<PluginExecution>of() : surefire.getExecutions()) {
      boolean inTestPhase = execution.getPhase() == null || execution.getPhase().equals("test");
      if (inTestPhase && execution.getGoals().contains("test")) {
        Xpp3Dom own = (Xpp3Dom) execution.getConfiguration();
        Xpp3Dom configuration = own == null ? new Xpp3Dom("configuration") : new Xpp3Dom(own);
        SUREFIRE_PROPERTIES.forEach(
            (name, property) -> {
              if (configuration.getChild(name) == null) {
                Xpp3Dom setting = new Xpp3Dom(name);
                setting.setValue("${" + property + "}");
                configuration.addChild(setting);
              }
            });
        executions.add(evaluate(configuration));
      }
    }
    return executions;
  }

  /** An element as {@code name}, {@code value} and {@code children}. */
  Map<String, Object> evaluate(Xpp3Dom element) {
    List<Object> children = new ArrayList<>();
    for (Xpp3Dom child : element.getChildren()) {
      children.add(evaluate(child));
    }
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("name", element.getName());
    data.put("value", element.getValue() == null ? "" : fill(element.getValue(), 0));
    data.put("children", children);
    return data;
  }

  /** What is undefined is dropped: it was for a plugin, such as JaCoCo, that has not run. */
  private String fill(String text, int depth) {
    return EXPRESSION
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    depth < DEEPEST_NESTING ? fill(lookUp(found.group(1)), depth + 1) : ""));
  }

  private String lookUp(String name) {
    try {
      Object value = evaluator.evaluate("${" + name + "}");
      return value == null ? "" : value.toString();
    } catch (ExpressionEvaluationException undefined) {
      return "";
    }
  }
}
