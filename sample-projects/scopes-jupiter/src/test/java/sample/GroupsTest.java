package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

class GroupsTest {
    private static int price;

    @RegisterExtension
    static final AfterAllCallback LAST = context -> assertEquals(8, Prices.forExtension(4));

    @BeforeAll
    static void makeAPrice() {
        price = Prices.forSetUp(4);
    }

    @AfterAll
    static void checkAtTheEnd() {
        assertEquals(8, Prices.forLastCheck(4));
    }

    @Test
    void runsFirstAndChecksLittle() {
        assertTrue(price >= 0);
    }

    @Nested
    class Inner {
        @Test
        void checksWhatTheOuterClassMade() {
            assertEquals(8, price);
        }
    }
}
