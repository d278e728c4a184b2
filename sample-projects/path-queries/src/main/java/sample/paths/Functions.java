package sample.paths;

import java.util.List;

final class Functions {
  private Functions() {}

  static Object call(String name, List<Object> arguments) {
    List<?> items = Values.list(arguments.get(0));
    return switch (name) {
      case "count" -> (double) items.size();
      case "sum" -> sum(items);
      case "mean" -> sum(items) / items.size();
      case "max" -> max(items);
      case "not" -> !Values.truth(arguments.get(0));
      case "money" -> String.format("%,.2f", Values.number(arguments.get(0)));
      case "start" -> start(arguments.get(0).toString(), (int) Values.number(arguments.get(1)));
      default -> throw new IllegalArgumentException("No function is named " + name);
    };
  }

  private static double sum(List<?> items) {
    double sum = 0;
    for (Object item : items) {
      sum += Values.number(item);
    }
    return sum;
  }

  private static double max(List<?> items) {
    double max = Double.NEGATIVE_INFINITY;
    for (Object item : items) {
      if (Values.number(item) > max) {
        max = Values.number(item);
      }
    }
    return max;
  }

  private static String start(String text, int length) {
    return text.length() > length ? text.substring(0, length) : text;
  }
}
