package sample;

import static org.junit.Assert.assertEquals;

import java.util.List;
import java.util.UUID;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class VaryingNamesTest {
    @Parameterized.Parameter
    public UUID id;

    @Parameterized.Parameters(name = "{0}")
    public static List<UUID> ids() {
        return List.of(UUID.randomUUID());
    }

    @Test
    public void doubles() {
        assertEquals(8, Checkout.gross(4));
    }
}
