package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import org.junit.jupiter.api.Test;

class LaterTest {
    @Test
    void checksWhatTheInitialiserMade() {
        assertEquals(3600, Rates.HOUR);
    }

    @Test
    void checksTheSingleton() {
        assertNotNull(Rates.instance());
    }

    /** A mutant of `square` passes, since it is on when the cache is filled too. */
    @Test
    void findsTheCacheInStepWithTheCode() {
        assertEquals(Rates.square(3), Rates.cachedSquare(3));
    }

    @Test
    void needsTheLocaleOfTheEarlierClass() {
        assertEquals("1,20", Rates.label(120));
    }
}
