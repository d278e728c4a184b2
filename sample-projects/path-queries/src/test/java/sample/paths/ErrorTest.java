package sample.paths;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static sample.paths.Shop.ask;

import org.junit.jupiter.api.Test;

class ErrorTest {
  @Test
  void namesTheColumn() {
    assertEquals("Unexpected ) at column 6", problem("1 + 2)"));
  }

  @Test
  void missesABracket() {
    assertEquals(") is missing at column 7", problem("(1 + 2"));
  }

  @Test
  void missesAName() {
    assertEquals("A name is missing at column 7", problem("books/"));
  }

  @Test
  void missesAQuote() {
    assertEquals("The text has no end at column 1", problem("'open"));
  }

  @Test
  void limitsNesting() {
    assertEquals("Too deep at column 9", problem("((((((((1))))))))"));
  }

  private static String problem(String query) {
    return assertThrows(QueryException.class, () -> ask(query)).getMessage();
  }
}
