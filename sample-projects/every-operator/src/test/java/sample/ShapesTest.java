package sample;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class ShapesTest {
    @Test
    public void squareSpansTwoPoints() {
        assertEquals(18, new Square(2, 5).doubledArea(), 0);
    }

    @Test
    public void squareCanBeRenamed() {
        Square square = new Square(1.0);
        square.rename("tile");
        assertEquals("tile", square.label());
    }

    @Test
    public void rangeHasALength() {
        assertEquals(4, new Range(3, 7).length());
    }

    @Test
    public void rangeRefusesReversedEnds() {
        assertThrows(IllegalArgumentException.class, () -> new Range(7, 3));
    }
}
