package generated;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import joptsimple.OptionParser;
import joptsimple.OptionSet;
import joptsimple.OptionSpec;
import joptsimple.util.KeyValuePair;
import joptsimple.util.RegexMatcher;

/** Parses command lines of a download tool. */
final class Driver {
  static String[] input(Draw draw) {
    String mode = draw.common("plain", "plain", "plain", "posix", "lenient", "exact");
    return new String[] {mode, draw.mistyped(0.08, draw.several(1, 4, " ", () -> part(draw)))};
  }

  private static String part(Draw draw) {
    return switch (draw.rank(11)) {
      case 0 -> draw.word();
      case 1 -> draw.common("-s", "--silent", "-k", "--insecure", "-sk", "--sil", "--s");
      case 2 -> draw.common("--retries ", "--retries=", "-n", "-n ", "-sn") + draw.between(-1, 9);
      case 3 -> "--accept " + draw.several(1, 3, ":", draw::word);
      case 4 -> "--header " + draw.word() + draw.maybe(0.8, "=" + draw.word());
      case 5 -> draw.common("--wait", "--wait 2.5", "--wait=1", "-w3", "--wait -1");
      case 6 -> "--user " + draw.word() + draw.maybe(0.8, " --secret " + draw.digits(4));
      case 7 -> "--mode " + draw.common("get", "put", "fetch");
      case 8 -> draw.any("--", "-", "--" + draw.word(), "--retries");
      case 9 -> "--speed " + draw.between(1, 99);
      default -> draw.any("--help", "--secret 1", "-W retries=2");
    };
  }

  static void run(String mode, String text) throws IOException {
    OptionParser parser = new OptionParser(!mode.equals("exact"));
    parser.posixlyCorrect(mode.equals("posix"));
    parser.recognizeAlternativeLongOptions(true);
    if (mode.equals("lenient")) {
      parser.allowsUnrecognizedOptions();
    }
    parser.acceptsAll(List.of("s", "silent"), "Print nothing at all while the files come in.");
    parser.acceptsAll(List.of("k", "insecure"));
    parser.accepts("help").forHelp();
    parser
        .acceptsAll(List.of("n", "retries"))
        .withRequiredArg()
        .ofType(Integer.class)
        .defaultsTo(3);
    parser.accepts("accept").withRequiredArg().withValuesSeparatedBy(':').describedAs("types");
    parser.accepts("header").withRequiredArg().ofType(KeyValuePair.class);
    parser.acceptsAll(List.of("w", "wait")).withOptionalArg().ofType(Double.class);
    parser.accepts("user").withRequiredArg();
    parser.accepts("secret").requiredIf("user").availableIf("user").withRequiredArg();
    parser.accepts("mode").withRequiredArg().withValuesConvertedBy(RegexMatcher.regex("get|put"));
    parser.accepts("speed").withRequiredArg().ofType(Long.class);
    OptionSet found = parser.parse(text.split(" "));
    if (found.has("help")) {
      StringWriter help = new StringWriter();
      parser.printHelpOn(help);
      System.out.print(help);
      return;
    }
    for (OptionSpec<?> option : found.specs()) {
      System.out.println(option.options() + " " + found.valuesOf(option));
    }
    System.out.println(
        "retries " + found.valuesOf("retries") + ", others " + found.nonOptionArguments());
  }
}
