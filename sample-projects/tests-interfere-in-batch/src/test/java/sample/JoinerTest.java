package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Run singly, each test gets a new joiner and misses a lost {@code clear()}. In the build they share one. */
class JoinerTest {
    private static Joiner joiner;

    @BeforeAll
    static void createJoiner() {
        joiner = new Joiner();
    }

    @Test
    void joinsWords() {
        assertEquals("to be", joiner.join("to", "be"));
    }

    @Test
    void joinsDigits() {
        assertEquals("1 2", joiner.join("1", "2"));
    }

    @Test
    void keepsRepeats() {
        assertEquals("so so", joiner.join("so", "so"));
    }

    @Test
    void keepsCase() {
        assertEquals("A b", joiner.join("A", "b"));
    }

    @Test
    void keepsEmptyWords() {
        assertEquals(" ", joiner.join("", ""));
    }
}
