package sample.paths;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static sample.paths.Shop.ask;

import org.junit.jupiter.api.Test;

class FunctionTest {
  @Test
  void counts() {
    assertEquals(3.0, ask("count(books)"));
  }

  @Test
  void sums() {
    assertEquals(50.0, ask("sum(books/price)"));
  }

  @Test
  void averages() {
    assertEquals(18.75, ask("mean(books[year > 2000]/price)"));
  }

  @Test
  void findsTheLargest() {
    assertEquals(30.0, ask("max(books/price)"));
  }

  @Test
  void negates() {
    assertEquals(true, ask("not(1 > 2)"));
  }

  @Test
  void shortens() {
    assertEquals("El", ask("start(owner/town, 2)"));
  }
}
