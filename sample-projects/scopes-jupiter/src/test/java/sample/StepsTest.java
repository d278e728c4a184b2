package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StepsTest {
    private final Till till = new Till();
    private final int price = Prices.forInstance(4);

    @Test
    @Order(1)
    void acts() {
        till.put(7);
    }

    @Test
    @Order(2)
    void asserts() {
        assertEquals(7, till.cash);
        assertEquals(8, price);
    }
}
