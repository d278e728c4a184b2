package sample;

import java.util.ArrayList;
import java.util.List;

/** A lost {@code clear()} fails the other's test exactly once, if that runs later. */
public final class Office {
    static final List<String> OUTBOX = new ArrayList<>();
    static final List<String> PRINT_QUEUE = new ArrayList<>();

    public static void mail(String letter) {
        OUTBOX.add(letter);
        OUTBOX.clear();
    }

    public static void print(String page) {
        PRINT_QUEUE.add(page);
        PRINT_QUEUE.clear();
    }
}
