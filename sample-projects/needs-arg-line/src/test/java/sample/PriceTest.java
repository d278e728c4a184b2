package sample;

import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class PriceTest {
    // Fails in a JVM that lacks the pom's argLine, whatever the mutant.
    @Test
    public void namesTheConfiguredCurrency() {
        assertTrue(Price.label(5, 2).endsWith(" EUR"));
    }
}
