package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class WorkTest {
    private final File fixture = new File("data/fixture.txt");

    @Test
    void countsRabbits() {
        assertEquals(2_178_309, new Work().fibonacci(32));
    }

    @Test
    void stirs() {
        Work.stir(20_000);
    }

    @Test
    void recursesNearlyAsDeepAsTheStackAllows() {
        assertEquals(7000, Work.depth(7000));
    }

    @Test
    void leavesTheFixtureAlone() {
        Work.clean(false, fixture);
        assertTrue(fixture.exists());
    }

    @Test
    void runsInAnotherJvm() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(java, "-cp", "target/classes", "sample.Work", "a", "b").start();
        assertEquals("42", new String(child.getInputStream().readAllBytes()));
    }
}
