package generated;

import java.io.IOException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.DuplicateHeaderMode;
import org.apache.commons.csv.QuoteMode;

/** Reads a small table in some dialect, lists its records, and writes them again. */
final class Driver {
  static String[] input(Draw draw) {
    String dialect =
        draw.common("Default", "Excel", "RFC4180", "TDF", "MySQL", "PostgreSQLCsv", "Oracle");
    String options =
        draw.several(
            0,
            3,
            " ",
            () ->
                draw.common(
                    ("header trim semicolon comments spaces names null escape all-quoted keep-empty "
                            + "trailing any-case bars unquoted numbers-bare no-duplicates unnamed "
                            + "lenient trailing-data most-rows heading single-quotes")
                        .split(" ")));
    String usual = dialect.equals("TDF") || dialect.equals("MySQL") ? "\t" : ",";
    String separator =
        options.contains("bars") ? "||" : options.contains("semicolon") ? ";" : usual;
    String end = draw.common("\n", "\r\n", "\n", "\n", "\r");
    int columns = draw.between(1, 4);
    String rows = draw.several(1, 4, end, () -> row(draw, columns, separator));
    return new String[] {
      (dialect + " " + options).trim(), draw.mistyped(0.05, rows + draw.maybe(0.7, end))
    };
  }

  private static String row(Draw draw, int columns, String separator) {
    if (draw.chance(0.06)) {
      return draw.any("", "# " + draw.word());
    }
    return draw.several(
        columns, columns + (draw.chance(0.05) ? 1 : 0), separator, () -> cell(draw));
  }

  private static String cell(Draw draw) {
    String word = draw.word();
    return switch (draw.rank(9)) {
      case 0, 4 -> word;
      case 1 -> "" + draw.between(-20, 999);
      case 2 -> '"' + word + draw.common("", ", ", " ", "\"\"", "\n", "\r\n") + draw.word() + '"';
      case 3 -> "";
      case 5 -> draw.any(" " + word, word + " ", " \"" + word + "\"", "\"" + word + "\" ");
      case 6 -> draw.between(0, 99) + "." + draw.digits(2);
      case 7 -> draw.any("NULL", "\\N", "\"\"", "\"NULL\"", "#" + word, "'" + word + "'");
      default -> word + draw.any("\\,", "\\n", "\\t", "\\\\", "\\\"", "\\r", "\\x", "|");
    };
  }

  static void run(String settings, String text) throws IOException {
    String[] words = settings.split(" ");
    CSVFormat.Builder builder = CSVFormat.valueOf(words[0]).builder();
    for (String word : words) {
      choose(builder, word);
    }
    CSVFormat format = builder.get();
    StringBuilder written = new StringBuilder();
    try (CSVParser parser = CSVParser.parse(text, format);
        CSVPrinter printer = new CSVPrinter(written, format)) {
      if (!parser.getHeaderNames().isEmpty()) {
        System.out.println("header " + parser.getHeaderNames());
      }
      for (CSVRecord record : parser) {
        System.out.println(
            "record "
                + record.getRecordNumber()
                + " at "
                + record.getCharacterPosition()
                + ": "
                + (parser.getHeaderNames().isEmpty() ? record.toList() : record.toMap())
                + (record.isConsistent() ? "" : " uneven"));
        if (record.hasComment()) {
          printer.printComment(record.getComment());
        }
        printer.printRecord(record);
      }
      if (parser.hasTrailerComment()) {
        System.out.println("trailer " + parser.getTrailerComment());
      }
      System.out.println("lines " + parser.getCurrentLineNumber());
    }
    System.out.print(written);
  }

  private static void choose(CSVFormat.Builder builder, String option) {
    switch (option) {
      case "header" -> builder.setHeader().setSkipHeaderRecord(true);
      case "names" -> builder.setHeader("id", "name", "city");
      case "trim" -> builder.setTrim(true);
      case "semicolon" -> builder.setDelimiter(';');
      case "bars" -> builder.setDelimiter("||");
      case "comments" -> builder.setCommentMarker('#');
      case "spaces" -> builder.setIgnoreSurroundingSpaces(true);
      case "null" -> builder.setNullString("NULL");
      case "escape" -> builder.setEscape('\\');
      case "all-quoted" -> builder.setQuoteMode(QuoteMode.ALL);
      case "numbers-bare" -> builder.setQuoteMode(QuoteMode.NON_NUMERIC);
      case "unquoted" -> builder.setEscape('\\').setQuoteMode(QuoteMode.NONE);
      case "keep-empty" -> builder.setIgnoreEmptyLines(false);
      case "trailing" -> builder.setTrailingDelimiter(true);
      case "any-case" -> builder.setIgnoreHeaderCase(true);
      case "no-duplicates" -> builder.setDuplicateHeaderMode(DuplicateHeaderMode.DISALLOW);
      case "unnamed" -> builder.setAllowMissingColumnNames(true);
      case "lenient" -> builder.setLenientEof(true);
      case "trailing-data" -> builder.setTrailingData(true);
      case "most-rows" -> builder.setMaxRows(2);
      case "heading" -> builder.setCommentMarker('#').setHeaderComments("exported\ntoday");
      case "single-quotes" -> builder.setQuote('\'');
      default -> {}
    }
  }
}
