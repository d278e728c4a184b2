package sample.paths;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static sample.paths.Shop.ask;

import java.util.List;
import org.junit.jupiter.api.Test;

class PathTest {
  @Test
  void followsNames() {
    assertEquals("Ely", ask("owner/town"));
  }

  @Test
  void countsFromOne() {
    assertEquals("Tides", ask("books[1]/title"));
  }

  @Test
  void findsNothingPastTheEnd() {
    assertNull(ask("books[4]"));
  }

  @Test
  void filtersByText() {
    assertEquals(List.of(2004), ask("books[title = 'Moss']/year"));
  }

  @Test
  void filtersByPresence() {
    assertEquals(List.of("Moss"), ask("books[signed]/title"));
  }

  @Test
  void skipsMissingValues() {
    assertEquals(1.0, ask("count(books/signed)"));
  }
}
