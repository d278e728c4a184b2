package sample.words;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PluralTest {
    @Test
    public void addsAnSToSeveral() {
        assertEquals("cats", Plural.of(2, "cat"));
    }
}
