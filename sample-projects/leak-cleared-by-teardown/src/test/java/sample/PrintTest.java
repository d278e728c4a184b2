package sample;

import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.After;
import org.junit.Test;

public class PrintTest {
    @After
    public void clearOutbox() {
        Office.OUTBOX.clear();
    }

    @Test
    public void printingMailsNothing() {
        Office.print("page");
        assertEquals(List.of(), Office.OUTBOX);
    }
}
