package sample;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class ReplacementsTest {
    @Test
    public void remainderMayBecomeProduct() {
        assertOneOf(Replacements.remainder(17, 5), 2, 85);
    }

    @Test
    public void unsignedShiftMayBecomeLeftShift() {
        assertOneOf(Replacements.unsignedShift(-16, 60), 15L, -16L << 60);
    }

    @Test
    public void exclusiveOrMayBecomeAnd() {
        assertOneOf(Replacements.exclusiveOr(12, 10), 6, 8);
    }

    @Test
    public void quotientMayBecomeProduct() {
        assertOneOf(Replacements.quotient(6, 4), 1.5f, 24f);
    }

    @Test
    public void negationMayVanish() {
        assertOneOf(Replacements.negated(2.5), -2.5, 2.5);
    }

    @Test
    public void incrementMayBeReversed() {
        assertOneOf(Replacements.stepped(1), 301, -299);
    }

    @Test
    public void constantsMayBecomeTheirNeighbours() {
        Object[] values = Replacements.constants();
        assertOneOf(values[0], 127, -128);
        assertOneOf(values[1], 40_000L, 40_001L);
        assertOneOf(values[2], 2.5f, 1.0f);
        assertOneOf(values[3], 1.0, 2.0);
    }

    @Test
    public void callMayBecomeItsLastArgument() {
        assertOneOf(Replacements.larger(9, 4), 9, 4);
    }

    private static void assertOneOf(Object actual, Object original, Object replaced) {
        assertTrue("was " + actual, original.equals(actual) || replaced.equals(actual));
    }
}
