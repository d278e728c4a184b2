package sample;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.Test;

public class ReturnsTest {
    @Test
    public void returnsBooleans() {
        assertTrue(Returns.primitive(true));
        assertEquals(Boolean.FALSE, Returns.boxed(false));
    }

    @Test
    public void emptyValuesAreNotNull() {
        assertEquals(Long.valueOf(0), Returns.number(0L));
        assertEquals(List.of(), Returns.list(List.of()));
    }

    @Test
    public void returnsContents() {
        assertEquals(Optional.of("a"), Returns.optional(Optional.of("a")));
        assertArrayEquals(new int[] {1}, Returns.array(new int[] {1}));
    }
}
