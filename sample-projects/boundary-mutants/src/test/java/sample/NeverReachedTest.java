package sample;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class NeverReachedTest {
    @Test
    public void tellsAdultsFromMinors() {
        assertEquals("minor", NeverReached.ageGroup(5));
        assertEquals("adult", NeverReached.ageGroup(40));
    }

    @Test
    public void tellsLargeFilesFromSmall() {
        assertEquals("small", NeverReached.fileSize(1));
        assertEquals("large", NeverReached.fileSize(1_000_000));
    }
}
