package com.example.lending.loans;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.lending.fines.Money;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WaitingListTest {
    private final Member first = new Member("first", 30);
    private final Member second = new Member("second", 40);
    private final WaitingList list = new WaitingList();

    @Test
    void joiningAgainKeepsThePlace() {
        list.join(first);
        list.join(second);
        assertEquals(1, list.join(first));
    }

    @Test
    void passesOverABlockedMember() {
        first.charge(new Money(5000));
        list.join(first);
        list.join(second);
        assertEquals(Optional.of(second), list.takeNext());
    }
}
