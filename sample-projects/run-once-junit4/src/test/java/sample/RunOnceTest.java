package sample;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class RunOnceTest {
    @Test
    public void initialiserComputesTheTimeout() {
        assertEquals(120, Limits.TIMEOUT);
    }

    @Test
    public void cacheHoldsTheSquare() {
        assertEquals(9, Squares.of(3));
    }

    @Test
    public void singletonHasItsCapacity() {
        assertEquals(32, Registry.instance().capacity);
    }
}
