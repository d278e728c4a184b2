package sample;

import static org.mockito.Mockito.when;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.mockito.Mock;
import org.mockito.junit.MockitoJUnitRunner;

/** The runner fails the class for an unused stub, but only when it has no filter. */
@RunWith(MockitoJUnitRunner.class)
public class StrictStubsTest {
    @Mock
    private Checkout.Stock stock;

    @Test
    public void reserves() {
        when(stock.reserve("pear")).thenReturn(true);
        Checkout.order(stock, "pear");
    }

    @Test
    public void doesNothing() {}
}
