package generated;

import java.math.BigInteger;
import java.util.Locale;
import org.apache.commons.validator.routines.BigDecimalValidator;
import org.apache.commons.validator.routines.CreditCardValidator;
import org.apache.commons.validator.routines.CurrencyValidator;
import org.apache.commons.validator.routines.DateValidator;
import org.apache.commons.validator.routines.DomainValidator;
import org.apache.commons.validator.routines.EmailValidator;
import org.apache.commons.validator.routines.IBANValidator;
import org.apache.commons.validator.routines.ISBNValidator;
import org.apache.commons.validator.routines.InetAddressValidator;
import org.apache.commons.validator.routines.IntegerValidator;
import org.apache.commons.validator.routines.PercentValidator;
import org.apache.commons.validator.routines.UrlValidator;

/** Checks the fields of a form, one in each execution. About one in three is mistyped. */
final class Driver {
  static String[] input(Draw draw) {
    String kind =
        draw.common("email url ip card isbn date integer iban domain amount percent".split(" "));
    return new String[] {kind, draw.mistyped(0.3, value(draw, kind))};
  }

  private static String value(Draw draw, String kind) {
    return switch (kind) {
      case "email" -> user(draw) + "@" + (draw.chance(0.04) ? "[" + ip4(draw) + "]" : domain(draw));
      case "url" -> url(draw);
      case "ip" -> draw.chance(0.6) ? ip4(draw) : ip6(draw);
      case "card" ->
          withLuhnDigit(
              draw.common("4" + draw.digits(14), "51" + draw.digits(13), "37" + draw.digits(12)));
      case "isbn" -> isbn(draw);
      case "date" ->
          String.format(
              "%d-%02d-%02d", draw.between(1950, 2040), draw.between(1, 13), draw.between(1, 31));
      case "integer" -> draw.maybe(0.2, "-") + draw.digits(1 + draw.rank(11));
      case "iban" -> iban(draw.digits(18));
      case "domain" -> domain(draw);
      case "amount" -> draw.maybe(0.7, "$") + draw.between(0, 999) + "." + draw.digits(2);
      default -> draw.between(0, 120) + draw.maybe(0.8, "%");
    };
  }

  private static String user(Draw draw) {
    String word = draw.word();
    return draw.common(
        word, word + "." + draw.word(), word + "+" + draw.digits(2), '"' + word + '"');
  }

  private static String domain(Draw draw) {
    return draw.several(1, 2, draw.common(".", "-"), draw::word)
        + draw.common(
            ".com", ".org", ".de", ".co.uk", ".IO", ".local", "", ".arpa", ".\u0440\u0444");
  }

  private static String url(Draw draw) {
    String host = draw.common(domain(draw), domain(draw), ip4(draw), "[" + ip6(draw) + "]");
    return draw.common("https://", "http://", "ftp://", "file://", "git://")
        + draw.maybe(0.05, draw.word() + ":" + draw.digits(4) + "@")
        + host
        + draw.maybe(0.15, ":" + draw.common("8080", "443", "65535", "70000", "0"))
        + draw.several(0, 3, "", () -> "/" + (draw.chance(0.1) ? draw.any("..", "") : draw.word()))
        + draw.maybe(0.2, "?" + draw.word() + "=" + draw.digits(2))
        + draw.maybe(0.08, "#" + draw.word());
  }

  private static String ip4(Draw draw) {
    return draw.several(4, 4, ".", () -> "" + draw.between(0, 262));
  }

  private static String ip6(Draw draw) {
    String groups = draw.several(1, 3, ":", () -> Integer.toHexString(draw.between(0, 0xffff)));
    String whole = draw.several(8, 8, ":", () -> Integer.toHexString(draw.between(0, 0xffff)));
    return draw.common(whole, groups + "::1", "::" + groups, groups + "::", "::ffff:" + ip4(draw))
        + draw.maybe(0.15, draw.any("/64", "/128", "/130", "%eth0"));
  }

  private static String withLuhnDigit(String digits) {
    int sum = 0;
    for (int place = 0; place < digits.length(); place++) {
      int term = (digits.charAt(digits.length() - 1 - place) - '0') * (2 - place % 2);
      sum += term / 10 + term % 10;
    }
    return digits + (10 - sum % 10) % 10;
  }

  private static String isbn(Draw draw) {
    boolean isOld = draw.chance(0.4);
    String digits = (isOld ? "" : "978") + draw.digits(9);
    int sum = 0;
    for (int place = 0; place < digits.length(); place++) {
      sum += (digits.charAt(place) - '0') * (isOld ? place + 1 : 1 + 2 * (place % 2));
    }
    return digits + "0123456789X".charAt(isOld ? sum % 11 : (10 - sum % 10) % 10);
  }

  private static String iban(String account) {
    int rest = new BigInteger(account + "131400").mod(BigInteger.valueOf(97)).intValue();
    return String.format("DE%02d%s", 98 - rest, account);
  }

  static void run(String kind, String text) {
    Object answer =
        switch (kind) {
          case "email" -> EmailValidator.getInstance().isValid(text);
          case "url" -> UrlValidator.getInstance().isValid(text);
          case "ip" -> InetAddressValidator.getInstance().isValid(text);
          case "card" -> new CreditCardValidator().validate(text);
          case "isbn" -> ISBNValidator.getInstance().validate(text);
          case "date" -> DateValidator.getInstance().validate(text, "yyyy-MM-dd");
          case "integer" -> IntegerValidator.getInstance().validate(text, Locale.US);
          case "iban" -> IBANValidator.getInstance().isValid(text);
          case "domain" -> DomainValidator.getInstance().isValid(text);
          case "amount" -> decimal(CurrencyValidator.getInstance(), text);
          default -> decimal(PercentValidator.getInstance(), text);
        };
    System.out.println(kind + " " + answer);
  }

  private static Object decimal(BigDecimalValidator validator, String text) {
    return validator.validate(text, Locale.US);
  }
}
