package sample;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class DrainTest {
    @Test
    void emptiesTheQueue() {
        Deque<String> queue = new ArrayDeque<>(List.of("a", "b"));
        Drain.empty(queue, 1);
        assertTrue(queue.isEmpty());
    }
}
