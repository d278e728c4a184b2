package pitbridge.mojo;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * The options of {@code pitbridge reduce} as Maven parameters. Values stay text, so that only the
 * command checks them and knows their defaults.
 */
abstract class Parameters extends AbstractMojo {
  /** Run this share of the covered mutants, such as 25%. */
  @Parameter(property = "pitbridge.share")
  private String share;

  /** Run until the 95% interval is within this many points. */
  @Parameter(property = "pitbridge.margin")
  private String margin;

  /** Run every covered mutant, for the exact score. */
  @Parameter(property = "pitbridge.all")
  private boolean all;

  /** End within this time, such as 5m. */
  @Parameter(property = "pitbridge.budget")
  private String budget;

  /** Also run the likeliest survivors. */
  @Parameter(property = "pitbridge.findSurvivors")
  private boolean findSurvivors;

  /** Say in the reports why each survivor lives. */
  @Parameter(property = "pitbridge.explain")
  private boolean explain;

  /** Fail the build if the score is below this. */
  @Parameter(property = "pitbridge.failUnder")
  private String failUnder;

  /** Fail the build if the score of the covered mutants is below this. */
  @Parameter(property = "pitbridge.failUnderStrength")
  private String failUnderStrength;

  /** Thresholds of modules or packages, such as core=85. */
  @Parameter(property = "pitbridge.failUnderIn")
  private List<String> failUnderIn = List.of();

  /** Fail the build if the score has dropped against the baseline. */
  @Parameter(property = "pitbridge.ratchet")
  private boolean ratchet;

  /** Leave accepted survivors out of the gates on scores. */
  @Parameter(property = "pitbridge.ignoreAccepted")
  private boolean ignoreAccepted;

  /** Fail the build if more mutants survive or have no test. */
  @Parameter(property = "pitbridge.maxSurvivors")
  private String maxSurvivors;

  /** Judge only what changed since this Git branch or commit. */
  @Parameter(property = "pitbridge.since")
  private String since;

  /** Say how the score moved since the result in this folder. */
  @Parameter(property = "pitbridge.baseline")
  private String baseline;

  /** Mutate only these classes, such as com.acme.*. */
  @Parameter(property = "pitbridge.classes")
  private List<String> classes = List.of();

  /** Do not mutate these classes. */
  @Parameter(property = "pitbridge.excludes")
  private List<String> excludes = List.of();

  /** Do not run these test classes. */
  @Parameter(property = "pitbridge.excludeTests")
  private List<String> excludeTests = List.of();

  /** Do not mutate these methods, such as toString. */
  @Parameter(property = "pitbridge.excludeMethods")
  private List<String> excludeMethods = List.of();

  /** Do not mutate lines that call these classes or packages. */
  @Parameter(property = "pitbridge.avoidCallsTo")
  private List<String> avoidCallsTo = List.of();

  /** With failsafe, Failsafe's tests run too. */
  @Parameter(property = "pitbridge.testTasks")
  List<String> testTasks = List.of();

  /** PIT's operators or groups, such as STRONGER. */
  @Parameter(property = "pitbridge.mutators")
  private List<String> mutators = List.of();

  /** Keep the mutants in code that a compiler or a generator wrote. */
  @Parameter(property = "pitbridge.pitMutants")
  private boolean pitMutants;

  /** Go on without tests that fail with no mutant. */
  @Parameter(property = "pitbridge.skipFailingTests")
  private boolean skipFailingTests;

  /** The folder for results and stored verdicts. */
  @Parameter(property = "pitbridge.out")
  private String out;

  /** Reports beside the HTML one, such as sarif. */
  @Parameter(property = "pitbridge.formats")
  private List<String> formats = List.of();

  /** How many JVMs run side by side. */
  @Parameter(property = "pitbridge.jobs")
  private String jobs;

  /** What runs the mutants: warm, pit or build. */
  @Parameter(property = "pitbridge.executor")
  private String executor;

  /** Reuse nothing from earlier runs. */
  @Parameter(property = "pitbridge.fresh")
  private boolean fresh;

  /** Run part K/N of the mutants. */
  @Parameter(property = "pitbridge.shard")
  private String shard;

  /** How mutants are clustered. */
  @Parameter(property = "pitbridge.method")
  private String method;

  /** Draws other representatives. */
  @Parameter(property = "pitbridge.seed")
  private String seed;

  /** Check this many verdicts against the project's own build. */
  @Parameter(property = "pitbridge.audit")
  private String audit;

  /** Any other arguments of the command, one word to an item. */
  @Parameter(property = "pitbridge.arguments")
  private List<String> arguments = List.of();

  final List<String> options() {
    Options options = new Options();
    options.value("share", share);
    options.value("margin", margin);
    options.flag("all", all);
    options.value("budget", budget);
    options.flag("find-survivors", findSurvivors);
    options.flag("explain", explain);
    options.value("fail-under", failUnder);
    options.value("fail-under-strength", failUnderStrength);
    options.values("fail-under-in", failUnderIn);
    options.flag("ratchet", ratchet);
    options.flag("ignore-accepted", ignoreAccepted);
    options.value("max-survivors", maxSurvivors);
    options.value("since", since);
    options.value("baseline", baseline);
    options.values("class", classes);
    options.values("exclude", excludes);
    options.values("exclude-tests", excludeTests);
    options.values("exclude-methods", excludeMethods);
    options.values("avoid-calls-to", avoidCallsTo);
    options.values("test-task", testTasks);
    options.values("mutators", mutators);
    options.flag("pit-mutants", pitMutants);
    options.flag("skip-failing-tests", skipFailingTests);
    options.value("out", out);
    options.values("format", formats);
    options.value("jobs", jobs);
    options.value("executor", executor);
    options.flag("fresh", fresh);
    options.value("shard", shard);
    options.value("method", method);
    options.value("seed", seed);
    options.value("audit", audit);
    arguments.stream().filter(Options::isGiven).forEach(options.words::add);
    return options.words;
  }

  private static final class Options {
    final List<String> words = new ArrayList<>();

    /** Maven gives an empty element as null, and an empty property as empty text. */
    static boolean isGiven(String value) {
      return value != null && !value.isBlank();
    }

    void flag(String name, boolean isOn) {
      if (isOn) {
        words.add("--" + name);
      }
    }

    void value(String name, String value) {
      if (isGiven(value)) {
        words.add("--" + name + "=" + value.strip());
      }
    }

    void values(String name, List<String> values) {
      values.forEach(each -> value(name, each));
    }
  }
}
