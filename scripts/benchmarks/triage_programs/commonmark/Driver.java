package generated;

import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.text.TextContentRenderer;

/** Turns a short Markdown text into HTML or plain text. */
final class Driver {
  static String[] input(Draw draw) {
    String target = draw.common("html", "html", "html", "text", "safe");
    return new String[] {
      target, draw.mistyped(0.1, draw.several(1, 2, draw.common("\n\n", "\n"), () -> block(draw)))
    };
  }

  private static String block(Draw draw) {
    return switch (draw.rank(9)) {
      case 0 -> draw.several(1, 2, draw.common("\n", "  \n", "\\\n"), () -> line(draw));
      case 1 -> "#".repeat(1 + draw.rank(6)) + " " + line(draw) + draw.maybe(0.1, " ##");
      case 2 -> draw.several(1, 3, draw.common("\n", "\n\n", "\n  "), () -> "- " + inline(draw));
      case 3 ->
          draw.several(
              1, 2, "\n", () -> (1 + draw.rank(9)) + draw.common(". ", ") ") + inline(draw));
      case 4 -> draw.common("> ", ">", "> > ") + line(draw);
      case 5 ->
          draw.common("```", "```java", "~~~")
              + "\n"
              + line(draw)
              + "\n"
              + draw.common("```", "~~~");
      case 6 -> draw.common("    ", "\t") + line(draw);
      case 7 -> draw.any("---", "* * *", line(draw) + "\n===");
      default -> draw.any("<div>" + draw.word() + "</div>", "[ref]: /" + draw.word() + " 'Title'");
    };
  }

  private static String line(Draw draw) {
    return draw.several(1, 3, " ", () -> inline(draw));
  }

  private static String inline(Draw draw) {
    String word = draw.word();
    String mark = draw.common("*", "**", "`", "_", "***");
    return switch (draw.rank(7)) {
      case 0, 2 -> word;
      case 1 -> mark + word + mark;
      case 3 ->
          draw.maybe(0.2, "!")
              + "["
              + word
              + "](/"
              + draw.word()
              + draw.maybe(0.2, " \"Tip\"")
              + ")";
      case 4 -> word + draw.any(".", ",", "!", "?");
      case 5 -> draw.any("&amp;", "\\*", "<", "&#65;", "[ref]");
      default ->
          draw.any("<b>" + word + "</b>", "<https://example.org>", "<" + word + "@example.org>");
    };
  }

  static void run(String target, String text) {
    Node document = Parser.builder().build().parse(text);
    boolean isSafe = target.equals("safe");
    System.out.println(
        target.equals("text")
            ? TextContentRenderer.builder().build().render(document)
            : HtmlRenderer.builder()
                .escapeHtml(isSafe)
                .sanitizeUrls(isSafe)
                .build()
                .render(document));
  }
}
