package sample;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class LauncherTest {
    @Test
    public void startsOnSomePort() {
        Launcher.check(false);
        assertTrue(Launcher.start(false, 8080) > 0);
    }
}
