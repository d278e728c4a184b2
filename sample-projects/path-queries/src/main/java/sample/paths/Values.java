package sample.paths;

import java.util.List;

final class Values {
  private Values() {}

  static double number(Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    if (value instanceof List<?> items) {
      return items.isEmpty() ? Double.NaN : number(items.get(0));
    }
    return value == null ? Double.NaN : Double.parseDouble(value.toString());
  }

  static boolean truth(Object value) {
    if (value instanceof Boolean truth) {
      return truth;
    }
    return value != null && !list(value).isEmpty();
  }

  static List<?> list(Object value) {
    if (value instanceof List<?> items) {
      return items;
    }
    return value == null ? List.of() : List.of(value);
  }
}
