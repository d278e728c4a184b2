package sample;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class InitialiserTest {
    private static final class Remembered {
        static final String AT_THE_BOUNDARY = Reached.inAnInitialiser(10);
    }

    @Test
    public void meetsTheBoundaryOnlyOncePerJvm() {
        assertEquals("high", Reached.inAnInitialiser(99));
        assertEquals("low", Remembered.AT_THE_BOUNDARY);
    }
}
