package sample.shop;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuoteTest extends WithShop {
    @ParameterizedTest
    @CsvSource({"TEA, 1, 990", "POT, 1, 4140", "TEA, 10, 5700", "TEA, 25, 13500"})
    void addsTaxAndShipping(String sku, int quantity, int total) throws Exception {
        expect("/quote?sku=%s&quantity=%d".formatted(sku, quantity), "total", total);
    }

    @Test
    void rewardsLoyalty() throws Exception {
        expect("/quote?sku=TEA&quantity=1&email=loyal@example.com", "goods", 552);
    }

    @Test
    void refusesNothing() throws Exception {
        expect("/quote?sku=TEA&quantity=0", "error", "the quantity must be from 1 to 100");
    }
}
