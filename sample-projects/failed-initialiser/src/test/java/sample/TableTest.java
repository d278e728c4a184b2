package sample;

import static org.junit.Assert.assertNotEquals;

import org.junit.Test;

public class TableTest {
    @Test
    public void hasSomeCapacity() {
        assertNotEquals(0, Table.capacity());
    }
}
