package generated;

import com.github.zafarkhaja.semver.Version;

/** Compares versions, matches them with ranges, and raises them. */
final class Driver {
  static String[] input(Draw draw) {
    String request =
        switch (draw.rank(4)) {
          case 0 -> "within " + draw.mistyped(0.05, range(draw));
          case 1 -> "compare " + version(draw);
          case 2 -> "raise " + draw.common("patch", "minor", "major", "pre-release", "build");
          default -> "parts of";
        };
    return new String[] {request, draw.mistyped(0.08, version(draw))};
  }

  private static String numbers(Draw draw, int least) {
    return draw.several(least, 3, ".", () -> "" + draw.rank(4));
  }

  private static String version(Draw draw) {
    return numbers(draw, 3)
        + draw.maybe(
            0.25, "-" + draw.any("alpha", "beta", "rc") + draw.maybe(0.6, "." + draw.rank(12)))
        + draw.maybe(0.1, "+" + draw.any("build.", "sha-") + draw.digits(2));
  }

  private static String range(Draw draw) {
    String simple = draw.common(">=", "^", "~", "<", "", ">", "<=", "!=", "=") + numbers(draw, 1);
    return switch (draw.rank(6)) {
      case 0, 1 -> simple;
      case 2 -> simple + draw.any(" & ", " | ") + range(draw);
      case 3 -> draw.common(draw.rank(3) + ".*", draw.rank(3) + "." + draw.rank(3) + ".x", "*");
      case 4 -> numbers(draw, 1) + " - " + numbers(draw, 1);
      default -> draw.any("!(", "(") + range(draw) + ")";
    };
  }

  static void run(String request, String text) {
    Version version = Version.valueOf(text);
    String[] words = request.split(" ", 2);
    System.out.println(
        switch (words[0]) {
          case "within" -> version.satisfies(words[1]) ? "matches" : "does not match";
          case "compare" -> compared(version, Version.valueOf(words[1]));
          case "raise" -> raised(version, words[1]);
          default ->
              version.getNormalVersion()
                  + " "
                  + version.getPreReleaseVersion()
                  + " "
                  + version.getBuildMetadata();
        });
  }

  private static String compared(Version one, Version other) {
    return (one.equals(other) ? "same" : one.greaterThan(other) ? "newer" : "older")
        + " "
        + Integer.signum(one.compareWithBuildsTo(other));
  }

  private static Version raised(Version version, String part) {
    return switch (part) {
      case "patch" -> version.incrementPatchVersion();
      case "minor" -> version.incrementMinorVersion();
      case "major" -> version.incrementMajorVersion();
      case "build" -> version.incrementBuildMetadata();
      default -> version.incrementPreReleaseVersion();
    };
  }
}
