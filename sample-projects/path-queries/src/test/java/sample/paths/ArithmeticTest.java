package sample.paths;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static sample.paths.Shop.ask;

import org.junit.jupiter.api.Test;

class ArithmeticTest {
  @Test
  void adds() {
    assertEquals(3.5, ask("1 + 2.5"));
  }

  @Test
  void subtractsFromTheLeft() {
    assertEquals(5.0, ask("10 - 3 - 2"));
  }

  @Test
  void multipliesFirst() {
    assertEquals(14.0, ask("2 + 3 * 4"));
  }

  @Test
  void takesRemainders() {
    assertEquals(2.0, ask("17 % 5"));
  }

  @Test
  void groups() {
    assertEquals(20.0, ask("(2 + 3) * 4"));
  }

  @Test
  void compares() {
    assertEquals(true, ask("1 < 2"));
    assertEquals(false, ask("2 <= 1"));
    assertEquals(false, ask("3 > 3"));
    assertEquals(true, ask("3 >= 3"));
    assertEquals(true, ask("2 = 2"));
  }

  @Test
  void readsNumbersInText() {
    assertEquals(8.0, ask("'4' * 2"));
  }
}
