package sample;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class GateTest {
    @Test
    public void countsWhoPassed() {
        assertEquals(3, Gate.pass(2));
    }
}
