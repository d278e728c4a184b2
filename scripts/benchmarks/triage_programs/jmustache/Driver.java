package generated;

import com.samskivert.mustache.Mustache;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fills a template with the data of an order. */
final class Driver {
  public record Customer(String name, String city) {}

  static String[] input(Draw draw) {
    String option = draw.common("plain", "plain", "default", "raw", "falsy", "standard", "strict");
    return new String[] {option, draw.mistyped(0.06, text(draw, 2))};
  }

  private static String text(Draw draw, int depth) {
    return draw.several(
        1, 1 + depth, draw.common(" ", "\n", ", ", "\r\n"), () -> part(draw, depth));
  }

  private static String part(Draw draw, int depth) {
    String name =
        draw.common("title", "total", "customer.name", "note", "customer.city", "empty", "absent");
    String section =
        draw.common("items", "paid", "customer", "none", "sizes", "empty", "zero", "loud");
    String end = draw.common("", "\n");
    return switch (draw.rank(depth > 0 ? 9 : 3)) {
      case 0 -> "{{" + name + "}}";
      case 1 -> draw.word();
      case 2 ->
          depth == 2
              ? draw.word()
              : "{{" + draw.common(".", "-index", "name", "-first", "-last") + "}}";
      case 3, 4 ->
          "{{#" + section + "}}" + end + text(draw, depth - 1) + end + "{{/" + section + "}}";
      case 5 -> "{{^" + section + "}}" + end + text(draw, 0) + end + "{{/" + section + "}}";
      case 6 -> draw.any("{{{" + name + "}}}", "{{& " + name + "}}");
      case 7 -> draw.any("{{! " + draw.word() + " }}", "{{> footer}}");
      default -> draw.any("{{=<% %>=}}<%" + name + "%>", "{" + draw.word() + "}");
    };
  }

  static void run(String option, String template) {
    Map<String, Object> order = new HashMap<>();
    order.putAll(Map.of("title", "Invoice", "total", 42, "note", "<b>R&D</b>", "paid", true));
    order.putAll(Map.of("items", List.of("pen", "ink"), "none", List.of(), "empty", "", "zero", 0));
    order.putAll(Map.of("customer", new Customer("Ada", null), "sizes", new int[] {3, 5, 8}));
    order.put("loud", (Mustache.Lambda) (part, out) -> out.write(part.execute().toUpperCase()));
    Mustache.Compiler compiler =
        Mustache.compiler().withLoader(name -> new StringReader("-- {{title}}"));
    compiler =
        switch (option) {
          case "default" -> compiler.defaultValue("?");
          case "raw" -> compiler.escapeHTML(false);
          case "falsy" -> compiler.emptyStringIsFalse(true).zeroIsFalse(true);
          case "standard" -> compiler.standardsMode(true).nullValue("");
          case "strict" -> compiler.strictSections(true);
          default -> compiler.nullValue("");
        };
    // An object's address differs from run to run.
    System.out.println(
        compiler.compile(template).execute(order).replaceAll("[^ =]*@\\w+", "object"));
  }
}
