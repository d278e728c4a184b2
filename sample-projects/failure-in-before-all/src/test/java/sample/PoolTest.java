package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Only the set-up notices a mutant. JUnit then reports a failed container, and no failed test. */
class PoolTest {
    @BeforeAll
    static void checkThePool() {
        assertEquals(8, Pool.size(4));
    }

    @Test
    void isNeverNegative() {
        assertTrue(Pool.size(4) >= 0);
        assertTrue(Pool.backlog(40) >= 0);
    }
}
