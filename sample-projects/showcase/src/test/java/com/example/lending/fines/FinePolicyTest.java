package com.example.lending.fines;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FinePolicyTest {
    private final FinePolicy policy = new FinePolicy(new Money(20), new Money(1500));

    @ParameterizedTest(name = "{0} days late at age {1} costs {2} cents")
    @CsvSource({"2, 30, 0", "3, 30, 60", "20, 30, 520", "200, 30, 1500", "10, 8, 0", "10, 70, 100"})
    void chargesForALateReturn(int daysLate, int age, long cents) {
        assertEquals(new Money(cents), policy.forLateReturn(daysLate, age));
    }

    @Test
    void chargesSomethingForALostBook() {
        assertTrue(policy.forLostBook(new Money(2000), 3).exceeds(Money.ZERO));
    }
}
