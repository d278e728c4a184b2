package com.example.lending.catalogue;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
    @ParameterizedTest
    @CsvSource({"kitten, sitting, 3", "book, book, 0", "book, back, 2", "tale, table, 1"})
    void countsEdits(String from, String to, int edits) {
        assertEquals(edits, Spelling.distance(from, to));
    }

    @Test
    void forgivesOneSlip() {
        assertTrue(Spelling.isClose("iland", "island"));
    }

    @Test
    void shortWordsMustMatchExactly() {
        assertFalse(Spelling.isClose("cat", "car"));
    }
}
