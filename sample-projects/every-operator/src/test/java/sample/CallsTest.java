package sample;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Test;

public class CallsTest {
    private int calls;

    @Test
    public void tidiesText() {
        assertEquals("hi!", Calls.tidy("hi"));
    }

    @Test
    public void buildsAnObject() {
        assertEquals("full", Calls.build(false).toString());
    }

    @Test
    public void asksTheSourceOnce() {
        Calls.fill(new long[3], () -> ++calls);
        assertEquals(1, calls);
    }

    @Test
    public void lambdaAdds() {
        assertEquals(5, Calls.adder(2).applyAsInt(3));
    }

    @Test
    public void closesAfterAnException() {
        assertThrows(ArithmeticException.class, () -> Calls.divideThenClose(1, 0, () -> calls++));
        assertEquals(1, calls);
    }

    @Test
    public void divides() {
        assertEquals(3, Calls.divideThenClose(6, 2, () -> calls++));
    }

    @Test
    public void catchesAnException() {
        assertEquals("word", Calls.parseOrExplain("x"));
    }

    @Test
    public void holdsTheLock() {
        Calls.locked(this, () -> calls += Thread.holdsLock(this) ? 1 : 0);
        assertEquals(1, calls);
    }
}
