package sample;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class JobsTest {
    private final ThreadedServer server = new ThreadedServer();

    @Test
    public void backingUpStartsTheServer() {
        Jobs.backUp(server);
        assertTrue(server.wasStarted());
    }

    @Test
    public void restoringStartsTheServer() {
        Jobs.restore(server);
        assertTrue(server.wasStarted());
    }
}
