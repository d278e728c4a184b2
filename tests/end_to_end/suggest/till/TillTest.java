package sample;

import static org.junit.Assert.assertEquals;
import static org.mockito.Mockito.mock;

import java.util.function.IntConsumer;
import org.junit.Test;

public class TillTest {
    private final IntConsumer printer = mock(IntConsumer.class);

    @Test
    public void sellsAFew() {
        Till till = new Till(printer);
        assertEquals(15, till.price(3));
    }

    @Test
    public void startsWithSomeChange() {
        Till till = new Till(printer);
        assertEquals(100, till.drawer());
    }

    @Test
    public void hasTexts() {
        Till.stamp();
        new Till(printer).hashCode();
        Till.coins();
        Till.money(1.5);
        Till.quote("a");
    }

    @Test
    public void sortsParcels() {
        assertEquals("large", Till.size("box-90"));
        assertEquals(1, Till.bulky(new int[] {90}));
        assertEquals(1, Till.change(9).size());
    }

    @Test
    public void roundsUp() {
        assertEquals(1, Till.atLeastOne(0));
        assertEquals(2, Till.atLeastOne(2));
    }
}
