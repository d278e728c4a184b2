package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class RunOnceTest {
    @Test
    void initialiserComputesTheTimeout() {
        assertEquals(120, Limits.TIMEOUT);
    }

    @Test
    void cacheHoldsTheSquare() {
        assertEquals(9, Squares.of(3));
    }

    @Test
    void singletonHasItsCapacity() {
        assertEquals(32, Registry.instance().capacity);
    }
}
