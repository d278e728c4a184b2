package sample;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class PagesTest {
    @Test
    void loadsEveryWantedPage() {
        Deque<String> wanted = new ArrayDeque<>(List.of("a", "b"));
        Pages.load(wanted, 1);
        assertTrue(wanted.isEmpty());
    }
}
