package sample.paths;

import java.util.ArrayList;
import java.util.List;
import sample.paths.Lexer.Kind;

/** Like a generated parser, it is made once and keeps its state in fields. */
final class Parser {
  private static final int DEEPEST = 8;
  private static final Parser SHARED = new Parser();

  private final Lexer lexer = new Lexer();

  /** Only a query that is parsed or refused brings this back to 0. */
  private int depth;

  static Node parse(String query) {
    synchronized (SHARED) {
      try {
        return SHARED.whole(query);
      } catch (QueryException refused) {
        SHARED.depth = 0;
        throw refused;
      }
    }
  }

  private Node whole(String query) {
    lexer.reset(query);
    Node node = comparison();
    if (lexer.kind != Kind.END) {
      throw new QueryException("Unexpected " + lexer.token, lexer.start);
    }
    return node;
  }

  private Node comparison() {
    if (++depth > DEEPEST) {
      throw new QueryException("Too deep", lexer.start);
    }
    Node left = sum();
    if (isAt("<", "<=", ">", ">=", "=")) {
      left = new Node.Operation(take(), left, sum());
    }
    depth--;
    return left;
  }

  private Node sum() {
    Node left = product();
    while (isAt("+", "-")) {
      left = new Node.Operation(take(), left, product());
    }
    return left;
  }

  private Node product() {
    Node left = value();
    while (isAt("*", "%")) {
      left = new Node.Operation(take(), left, value());
    }
    return left;
  }

  private Node value() {
    if (lexer.kind == Kind.NUMBER) {
      return new Node.Constant(Double.valueOf(take()));
    }
    if (lexer.kind == Kind.TEXT) {
      String quoted = take();
      return new Node.Constant(quoted.substring(1, quoted.length() - 1));
    }
    if (isAt("(")) {
      take();
      Node inner = comparison();
      expect(")");
      return inner;
    }
    String name = name();
    return isAt("(") ? call(name) : path(name);
  }

  private Node call(String function) {
    List<Node> arguments = new ArrayList<>();
    do {
      take();
      arguments.add(comparison());
    } while (isAt(","));
    expect(")");
    return new Node.Call(function, arguments);
  }

  private Node path(String first) {
    Node node = new Node.Step(null, first);
    while (isAt("/", "[")) {
      if (take().equals("/")) {
        node = new Node.Step(node, name());
      } else {
        node = new Node.Filter(node, comparison());
        expect("]");
      }
    }
    return node;
  }

  private String name() {
    if (lexer.kind != Kind.NAME) {
      throw new QueryException("A name is missing", lexer.start);
    }
    return take();
  }

  private boolean isAt(String... signs) {
    return lexer.kind == Kind.SIGN && List.of(signs).contains(lexer.token);
  }

  private String take() {
    String token = lexer.token;
    lexer.advance();
    return token;
  }

  private void expect(String sign) {
    if (!isAt(sign)) {
      throw new QueryException(sign + " is missing", lexer.start);
    }
    lexer.advance();
  }
}
