package sample;

import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.After;
import org.junit.Test;

public class MailTest {
    @After
    public void clearPrintQueue() {
        Office.PRINT_QUEUE.clear();
    }

    @Test
    public void mailingPrintsNothing() {
        Office.mail("letter");
        assertEquals(List.of(), Office.PRINT_QUEUE);
    }
}
