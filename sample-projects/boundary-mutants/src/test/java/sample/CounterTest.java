package sample;

import static org.junit.Assert.assertEquals;

import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class CounterTest {
    private static int nextTicket;

    @Test
    public void aTicketIsUsedUp() {
        nextTicket++;
        assertEquals("adult", NeverReached.ageGroup(100 + nextTicket));
    }

    @Test
    public void meetsTheBoundaryOnlyWhenItRunsFirst() {
        int ticket = nextTicket++;
        assertEquals(ticket == 0 ? "first" : "later", Reached.byACounter(ticket));
    }
}
