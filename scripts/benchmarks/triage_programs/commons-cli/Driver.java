package generated;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.TreeMap;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.CommandLineParser;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.GnuParser;
import org.apache.commons.cli.HelpFormatter;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.OptionGroup;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.PosixParser;

/** Parses command lines of an archiving tool, and lists the options that it finds. */
@SuppressWarnings("deprecation")
final class Driver {
  static String[] input(Draw draw) {
    String parser = draw.common("default", "default", "posix", "gnu", "exact", "unquoting");
    String settings = parser + draw.maybe(0.12, " stop") + draw.maybe(0.08, " needs-output");
    return new String[] {settings, draw.mistyped(0.08, draw.several(1, 4, " ", () -> part(draw)))};
  }

  private static String part(Draw draw) {
    String word = draw.word();
    return switch (draw.rank(14)) {
      case 0 -> draw.common("-v", "--verbose", "-q", "-r", "--quiet", "--recursive");
      case 1 -> word + draw.any(".txt", ".log", "");
      case 2 -> draw.common("-o ", "--output=", "--output ", "-o", "-o=", "-output ") + word;
      case 3 -> draw.common("-l ", "--level=", "--level ", "-l") + draw.between(-2, 9);
      case 4 -> draw.any("--zip", "--tar", "-z", "-t");
      case 5 -> draw.common("-D", "-D ") + word + draw.maybe(0.8, "=" + draw.word());
      case 6 -> draw.any("-vr", "-rq", "-vrz", "-vo " + word, "-rl3", "-vx");
      case 7 -> "--exclude " + draw.several(1, 3, ",", draw::word);
      case 8 -> draw.any("--colour", "--colour=" + word, "-c", "-c " + word);
      case 9 -> draw.any("--verb", "--rec", "--out " + word, "--ver", "--lev=4", "-rec");
      case 10 -> draw.any("--", "-");
      case 11 -> draw.any("--" + word, "-y", "-o", "--verbose=yes", "--range 1");
      case 12 -> draw.any("--range 1 5", "-o \"" + word + "\"", "--level=high", "--old");
      default -> draw.any("-h", "--help", "--version");
    };
  }

  static void run(String settings, String text) throws ParseException {
    Options options = options(settings.contains("needs-output"));
    CommandLine line = parser(settings).parse(options, text.split(" "), settings.contains("stop"));
    if (line.hasOption("help")) {
      StringWriter help = new StringWriter();
      new HelpFormatter()
          .printHelp(new PrintWriter(help), 60, "pack", "Packs files.", options, 1, 2, "", true);
      System.out.print(help);
      return;
    }
    for (Option option : line.getOptions()) {
      System.out.println(
          "option " + option.getKey() + (option.hasArg() ? " " + option.getValuesList() : ""));
    }
    if (line.hasOption('D')) {
      System.out.println("properties " + new TreeMap<>(line.getOptionProperties("D")));
    }
    System.out.println("output " + line.getOptionValue("output", "archive"));
    System.out.println("level " + line.getParsedOptionValue("level", 6));
    System.out.println("files " + line.getArgList());
  }

  private static CommandLineParser parser(String settings) {
    return switch (settings.split(" ")[0]) {
      case "posix" -> new PosixParser();
      case "gnu" -> new GnuParser();
      case "exact" -> DefaultParser.builder().setAllowPartialMatching(false).get();
      case "unquoting" -> DefaultParser.builder().setStripLeadingAndTrailingQuotes(true).get();
      default -> new DefaultParser();
    };
  }

  private static Options options(boolean needsOutput) {
    return new Options()
        .addOption("v", "verbose", false, "Name each file as it is packed, with its size and date.")
        .addOption("q", "quiet", false, "Print nothing.")
        .addOption("r", "recursive", false, "Go into folders.")
        .addOption("h", "help", false, "Print this text.")
        .addOption(null, "version", false, "Print the version.")
        .addOption(Option.builder("o").longOpt("output").hasArg().required(needsOutput).get())
        .addOption(Option.builder("l").longOpt("level").hasArg().type(Integer.class).get())
        .addOption(Option.builder("D").hasArgs().valueSeparator().argName("name=value").get())
        .addOption(Option.builder().longOpt("exclude").hasArgs().valueSeparator(',').get())
        .addOption(Option.builder("c").longOpt("colour").optionalArg(true).get())
        .addOption(Option.builder().longOpt("range").numberOfArgs(2).get())
        .addOption(Option.builder().longOpt("old").deprecated().get())
        .addOptionGroup(
            new OptionGroup()
                .addOption(new Option("z", "zip", false, "Write a zip file."))
                .addOption(new Option("t", "tar", false, "Write a tar file.")));
  }
}
