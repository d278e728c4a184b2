package sample;

import static org.junit.Assert.assertTrue;

import java.util.ArrayDeque;
import java.util.List;
import org.junit.Test;

public class CleanupTest {
    private boolean done;

    @Test
    public void reportsThatItIsDone() {
        Cleanup.run(new ArrayDeque<>(List.of("a", "b")), () -> done = true);
        assertTrue(done);
    }
}
