package generated;

import net.objecthunter.exp4j.Expression;
import net.objecthunter.exp4j.ExpressionBuilder;
import net.objecthunter.exp4j.ValidationResult;

/** Checks and evaluates an arithmetic formula. */
final class Driver {
  static String[] input(Draw draw) {
    return new String[] {"" + draw.between(-3, 9), draw.mistyped(0.1, formula(draw, 2))};
  }

  private static String formula(Draw draw, int depth) {
    String operator = draw.common("+", " * ", "-", " / ", "^", "%");
    return term(draw, depth) + (draw.chance(0.6) ? operator + formula(draw, depth - 1) : "");
  }

  private static String term(Draw draw, int depth) {
    return switch (draw.rank(depth > 0 ? 9 : 4)) {
      case 0 -> "" + draw.between(0, 20);
      case 1 -> draw.common("x", "x", "2x", "pi", "-x", "e", "y");
      case 2 -> draw.between(0, 9) + "." + draw.digits(1) + draw.maybe(0.15, draw.any("e2", "E-1"));
      case 3 -> draw.common("-", "+") + draw.between(1, 9);
      case 4 -> draw.maybe(0.15, "3") + "(" + formula(draw, depth - 1) + ")";
      case 8 -> "pow(" + formula(draw, 0) + ", " + draw.between(0, 3) + ")";
      default ->
          draw.common(
                  "sqrt abs sin log cos floor ceil exp tan log10 log2 signum cbrt atan".split(" "))
              + "("
              + formula(draw, depth - 1)
              + ")";
    };
  }

  static void run(String x, String text) {
    Expression formula = new ExpressionBuilder(text).variables("x", "y").build();
    ValidationResult check = formula.setVariable("x", Double.parseDouble(x)).validate(false);
    System.out.println(check.isValid() ? "result " + formula.evaluate() : check.getErrors());
  }
}
