package generated;

import com.eclipsesource.json.Json;
import com.eclipsesource.json.JsonObject;
import com.eclipsesource.json.JsonValue;
import com.eclipsesource.json.WriterConfig;

/** Reads a JSON document, may edit it, and writes it again. */
final class Driver {
  static String[] input(Draw draw) {
    String action = draw.common("copy", "pretty", "get", "set", "remove", "merge", "compare");
    return new String[] {
      action, draw.mistyped(0.1, draw.chance(0.8) ? object(draw, 2) : value(draw, 2))
    };
  }

  private static String object(Draw draw, int depth) {
    String comma = draw.common(",", ", ", ",\n\t");
    return "{"
        + draw.several(
            0,
            3,
            comma,
            () -> '"' + draw.common("id", "name", "tags", "size") + "\":" + value(draw, depth - 1))
        + "}";
  }

  private static String value(Draw draw, int depth) {
    return switch (draw.rank(depth > 0 ? 8 : 6)) {
      case 0 -> '"' + draw.word() + '"';
      case 1 -> "" + draw.between(-30, 500);
      case 2 -> draw.any("true", "false", "null");
      case 3 ->
          draw.between(0, 9) + "." + draw.digits(2) + draw.maybe(0.2, draw.any("e3", "E-2", "e+1"));
      case 4 -> "\"" + draw.word() + " " + draw.word() + '"';
      case 5 ->
          '"'
              + draw.word()
              + draw.common("\\n", "\\\"", "\\\\", "\\t", "\\u00e9", "\\/", "\\u001F", "\\u2028")
              + '"';
      case 6 -> "[" + draw.several(0, 3, ",", () -> value(draw, depth - 1)) + "]";
      default -> object(draw, depth);
    };
  }

  static void run(String action, String text) {
    JsonValue value = Json.parse(text);
    switch (action) {
      case "get" -> {
        JsonObject object = value.asObject();
        System.out.println(
            object.names() + " " + object.get("id") + " " + object.getString("name", "none"));
        System.out.println(object.getInt("size", 0));
      }
      case "set" -> System.out.println(value.asObject().set("id", 7.0).set("new", true));
      case "remove" -> System.out.println(value.asObject().remove("id").get("name") + " " + value);
      case "merge" -> System.out.println(Json.object().add("name", "old").merge(value.asObject()));
      case "compare" -> System.out.println(value.equals(Json.parse(text.replace('1', '2'))));
      case "pretty" -> System.out.println(value.toString(WriterConfig.PRETTY_PRINT));
      default -> System.out.println(value);
    }
  }
}
