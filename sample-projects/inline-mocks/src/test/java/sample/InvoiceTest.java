package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.spy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Mockito rewrites the mutated class itself. Losing its changes fails every test; losing the mutant fails none. */
class InvoiceTest {
    private final Invoice invoice = spy(new Invoice());

    @BeforeEach
    void stubTheDatabase() {
        doReturn(100).when(invoice).net();
    }

    @Test
    void addsTax() {
        assertEquals(120, invoice.gross(20));
    }

    @Test
    void roundsToSomethingPositive() {
        assertTrue(invoice.rounded(5) > 0);
    }
}
