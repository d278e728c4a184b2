package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The second test fails when run singly, with or without a mutant. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BasketTest {
    private final Basket basket = new Basket();

    @Test
    @Order(1)
    void takesItems() {
        assertEquals(6, basket.add(6));
    }

    @Test
    @Order(2)
    void thenWeighsSomething() {
        assertTrue(basket.weight(2) > 0);
    }
}
