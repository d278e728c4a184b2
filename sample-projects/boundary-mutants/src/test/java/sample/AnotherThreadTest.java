package sample;

import static org.junit.Assert.assertEquals;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.Test;

public class AnotherThreadTest {
    // The pool's thread outlives the test, so it inherits nothing from the thread of a later run.
    private static final ExecutorService POOL = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    });

    @Test
    public void meetsTheBoundaryOnlyInThePool() throws Exception {
        assertEquals("high", Reached.onAnotherThread(99));
        assertEquals("low", POOL.submit(() -> Reached.onAnotherThread(10)).get());
    }
}
