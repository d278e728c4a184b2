package sample.paths;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

interface Node {
  Object valueIn(Object context);

  record Constant(Object value) implements Node {
    @Override
    public Object valueIn(Object context) {
      return value;
    }
  }

  record Step(Node parent, String name) implements Node {
    @Override
    public Object valueIn(Object context) {
      Object owner = parent == null ? context : parent.valueIn(context);
      if (!(owner instanceof List<?> items)) {
        return childOf(owner);
      }
      List<Object> children = new ArrayList<>();
      for (Object item : items) {
        if (childOf(item) != null) {
          children.add(childOf(item));
        }
      }
      return children;
    }

    private Object childOf(Object owner) {
      return owner instanceof Map<?, ?> map ? map.get(name) : null;
    }
  }

  record Filter(Node source, Node condition) implements Node {
    @Override
    public Object valueIn(Object context) {
      List<?> items = Values.list(source.valueIn(context));
      if (condition instanceof Constant place) {
        int index = (int) Values.number(place.value()) - 1;
        return index >= 0 && index < items.size() ? items.get(index) : null;
      }
      return items.stream().filter(item -> Values.truth(condition.valueIn(item))).toList();
    }
  }

  record Operation(String sign, Node left, Node right) implements Node {
    @Override
    public Object valueIn(Object context) {
      Object first = left.valueIn(context);
      Object second = right.valueIn(context);
      if (sign.equals("=") && first instanceof String) {
        return first.equals(second);
      }
      double a = Values.number(first);
      double b = Values.number(second);
      return switch (sign) {
        case "+" -> a + b;
        case "-" -> a - b;
        case "*" -> a * b;
        case "%" -> a % b;
        case "<" -> a < b;
        case "<=" -> a <= b;
        case ">" -> a > b;
        case ">=" -> a >= b;
        default -> a == b;
      };
    }
  }

  record Call(String function, List<Node> arguments) implements Node {
    @Override
    public Object valueIn(Object context) {
      List<Object> values = new ArrayList<>();
      arguments.forEach(each -> values.add(each.valueIn(context)));
      return Functions.call(function, values);
    }
  }
}
