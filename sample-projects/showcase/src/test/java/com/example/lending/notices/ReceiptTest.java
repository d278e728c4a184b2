package com.example.lending.notices;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.lending.fines.Money;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReceiptTest {
    @Test
    void alignsAmountsOnTheRight() {
        List<String> lines = new Receipt(16).add("Fine", new Money(120)).add("Card", new Money(500)).print();
        assertEquals(List.of("Fine        1.20", "Card        5.00", "-".repeat(16), "Total       6.20"), lines);
    }
}
