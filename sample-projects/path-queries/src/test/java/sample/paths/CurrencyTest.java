package sample.paths;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static sample.paths.Shop.ask;

import java.util.Locale;
import org.junit.jupiter.api.Test;

class CurrencyTest {
  @Test
  void followsTheLocale() {
    Locale.setDefault(Locale.GERMANY);
    assertEquals("1.234,50", ask("money(1234.5)"));
  }
}
