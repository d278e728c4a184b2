package generated;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives the program its inputs, prints what comes of each, and asserts nothing. */
class GeneratedTest {
  static List<Object[]> inputs() {
    Draw draw = new Draw();
    return Stream.<Object[]>generate(() -> Driver.input(draw)).limit(1000).toList();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("inputs")
  void execute(String settings, String text) {
    try {
      Driver.run(settings, text);
    } catch (Exception | StackOverflowError | AssertionError | LinkageError thrown) {
      System.out.println(thrown.getClass().getSimpleName() + ": " + thrown.getMessage());
    }
  }
}
