package com.example.lending.fines;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyTest {
    @Test
    void addsAndSubtracts() {
        assertEquals(new Money(120), new Money(100).plus(new Money(50)).minus(new Money(30)));
    }

    @ParameterizedTest
    @CsvSource({"200, 50, 100", "101, 50, 51", "999, 10, 100"})
    void takesAPercentage(long cents, int percent, long expected) {
        assertEquals(new Money(expected), new Money(cents).percent(percent));
    }

    @Test
    void instalmentsAddUpToTheWhole() {
        assertEquals(1000, new Money(1000).instalments(3).stream().mapToLong(Money::cents).sum());
    }

    @Test
    void printsTwoDecimals() {
        assertEquals("12.05", new Money(1205).toString());
    }
}
