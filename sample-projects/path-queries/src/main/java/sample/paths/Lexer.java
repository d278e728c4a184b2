package sample.paths;

/** Splits a query into tokens. One lexer serves query after query. */
final class Lexer {
  enum Kind {
    NUMBER,
    NAME,
    TEXT,
    SIGN,
    END
  }

  private String source = "";
  private int position;
  Kind kind;
  String token;
  int start;

  void reset(String next) {
    source = next;
    position = 0;
    advance();
  }

  void advance() {
    while (position < source.length() && source.charAt(position) == ' ') {
      position++;
    }
    start = position;
    if (position == source.length()) {
      kind = Kind.END;
    } else if (Character.isDigit(source.charAt(position))) {
      readNumber();
    } else if (Character.isLetter(source.charAt(position))) {
      readName();
    } else if (source.charAt(position) == '\'') {
      readText();
    } else {
      kind = Kind.SIGN;
      position += source.startsWith("<=", position) || source.startsWith(">=", position) ? 2 : 1;
    }
    token = source.substring(start, position);
  }

  private void readNumber() {
    kind = Kind.NUMBER;
    while (position < source.length() && isOfNumber(source.charAt(position))) {
      position++;
    }
  }

  private static boolean isOfNumber(char each) {
    return Character.isDigit(each) || each == '.';
  }

  private void readName() {
    kind = Kind.NAME;
    while (position < source.length() && Character.isLetterOrDigit(source.charAt(position))) {
      position++;
    }
  }

  private void readText() {
    kind = Kind.TEXT;
    int end = source.indexOf('\'', position + 1);
    if (end < 0) {
      throw new QueryException("The text has no end", start);
    }
    position = end + 1;
  }
}
