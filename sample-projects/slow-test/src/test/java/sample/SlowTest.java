package sample;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class SlowTest {
    private int turns;

    @Test
    public void leavesTheThreadUninterrupted() throws InterruptedException {
        Slow.awaitTurn(false);
        assertFalse(Thread.currentThread().isInterrupted());
    }

    @Test
    public void stirsAtLeastTenTimes() {
        Slow.stir(false, () -> turns++);
        assertTrue(turns >= 10);
    }

    @Test
    public void spinsForLong() {
        Slow.spin(() -> turns++);
        assertTrue(turns >= 100_000_000);
    }
}
