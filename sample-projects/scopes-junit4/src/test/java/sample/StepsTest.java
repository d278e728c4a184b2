package sample;

import static org.junit.Assert.assertEquals;

import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class StepsTest {
    private static Till till;

    @BeforeClass
    public static void open() {
        till = new Till();
    }

    @AfterClass
    public static void checkAtTheEnd() {
        assertEquals(8, Checkout.fee(4));
    }

    @Test
    public void acts() {
        till.put(7);
    }

    @Test
    public void asserts() {
        assertEquals(7, till.cash);
    }
}
