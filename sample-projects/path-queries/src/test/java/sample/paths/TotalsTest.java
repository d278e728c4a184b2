package sample.paths;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static sample.paths.Shop.ask;

import org.junit.jupiter.api.Test;

/** Passes only after CurrencyTest, which leaves its locale behind. */
class TotalsTest {
  @Test
  void showsTheStocksValue() {
    assertEquals("5.000,00", ask("money(sum(books/price) * 100)"));
  }
}
