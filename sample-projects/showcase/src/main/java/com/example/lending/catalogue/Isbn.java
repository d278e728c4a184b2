package com.example.lending.catalogue;

/** A book number, held as its 13 digits. */
public record Isbn(String digits) {
    public Isbn {
        if (!hasValidCheckDigit(digits)) {
            throw new IllegalArgumentException("not an ISBN: " + digits);
        }
    }

    /** Accepts the 10-digit and the 13-digit form, with or without hyphens. */
    public static Isbn parse(String text) {
        String compact = text.replace("-", "").replace(" ", "");
        return new Isbn(compact.length() == 10 ? widen(compact) : compact);
    }

    public boolean isEnglishLanguage() {
        return digits.startsWith("9780") || digits.startsWith("9781");
    }

    public String hyphenated() {
        return digits.substring(0, 3) + "-" + digits.substring(3, 12) + "-" + digits.charAt(12);
    }

    private static String widen(String tenDigits) {
        int sum = 0;
        for (int i = 0; i < 10; i++) {
            char digit = tenDigits.charAt(i);
            sum += (10 - i) * (digit == 'X' ? 10 : digit - '0');
        }
        if (sum % 11 != 0) {
            throw new IllegalArgumentException("not an ISBN: " + tenDigits);
        }
        String body = "978" + tenDigits.substring(0, 9);
        return body + checkDigit(body);
    }

    private static boolean hasValidCheckDigit(String digits) {
        return digits.matches("\\d{13}") && checkDigit(digits) == digits.charAt(12) - '0';
    }

    private static int checkDigit(String digits) {
        int sum = 0;
        for (int i = 0; i < 12; i++) {
            sum += (digits.charAt(i) - '0') * (i % 2 == 0 ? 1 : 3);
        }
        return (10 - sum % 10) % 10;
    }
}
