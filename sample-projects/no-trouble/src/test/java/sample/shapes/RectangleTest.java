package sample.shapes;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class RectangleTest {
    @Test
    public void multipliesItsSides() {
        assertEquals(6, new Rectangle(3, 2).area());
    }

    @Test
    public void hasAPerimeter() {
        assertTrue(new Rectangle(3, 2).perimeter() > 0);
    }

    @Test
    public void knowsWhetherItIsWide() {
        assertTrue(new Rectangle(3, 2).isWide());
        assertFalse(new Rectangle(2, 3).isWide());
    }
}
