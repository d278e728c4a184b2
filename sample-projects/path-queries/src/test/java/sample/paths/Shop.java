package sample.paths;

import java.util.List;
import java.util.Map;

final class Shop {
  private Shop() {}

  static Object ask(String query) {
    List<?> books =
        List.of(
            Map.of("title", "Tides", "year", 1998, "price", 12.5),
            Map.of("title", "Moss", "year", 2004, "price", 30, "signed", true),
            Map.of("title", "Kites", "year", 2011, "price", 7.5));
    return Query.valueOf(query, Map.of("books", books, "owner", Map.of("town", "Ely")));
  }
}
