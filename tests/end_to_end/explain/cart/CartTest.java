package sample;

import static org.junit.Assert.*;

import java.util.List;
import org.junit.Test;

public class CartTest {
    private final Cart cart = new Cart();

    @Test
    public void tinyOrder() {
        cart.add(2);
        assertEquals(10, cart.total());
        assertFalse(cart.isHeavy());
    }

    @Test
    public void smallOrder() {
        cart.add(9);
        assertEquals(45, cart.total());
    }

    @Test
    public void bulkOrder() {
        cart.add(20);
        assertTrue(cart.total() > 0);
    }

    @Test
    public void odds() {
        assertEquals(4, Cart.parse("4", List.of()));
        Cart.lottery(3);
        assertNotNull(Cart.label(1));
        assertEquals(2, Cart.later(4_999_999_998L));
    }

    @Test
    public void twins() {
        Cart cart = new Cart();
        cart.fuller(new Cart());
        org.junit.Assert.assertEquals(1, Cart.lengthOf(cart));
        org.junit.Assert.assertThrows(NullPointerException.class, () -> Cart.lengthOf(null));
    }

    @Test
    public void early() {
        assertEquals(2, Cart.later(7));
    }

    @Test
    public void veryEarly() {
        assertEquals(2, Cart.later(0));
    }
}
