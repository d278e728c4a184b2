package sample;

import java.util.Deque;

public final class Drain {
    public static int empty(Deque<String> queue, int discardedBefore) {
        int waiting = queue.size();
        while (!queue.isEmpty()) {
            discardOne(queue);
        }
        return discardedBefore + waiting;
    }

    private static void discardOne(Deque<String> queue) {
        queue.pop();
    }
}
