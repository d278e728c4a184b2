package com.example.lending.catalogue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IsbnTest {
    @ParameterizedTest
    @CsvSource({"978-0-306-40615-7, 9780306406157", "0-306-40615-2, 9780306406157", "080442957X, 9780804429573"})
    void readsBothForms(String text, String digits) {
        assertEquals(digits, Isbn.parse(text).digits());
    }

    @ParameterizedTest
    @ValueSource(strings = {"9780306406158", "0306406153", "12345", "97803064061ab"})
    void refusesWrongNumbers(String text) {
        assertThrows(IllegalArgumentException.class, () -> Isbn.parse(text));
    }

    @Test
    void printsWithHyphens() {
        assertEquals("978-030640615-7", Isbn.parse("9780306406157").hyphenated());
    }
}
