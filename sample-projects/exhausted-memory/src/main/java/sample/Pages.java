package sample;

import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

public final class Pages {
    // Static, so the heap stays full after the error.
    private static final List<byte[]> LOADED = new ArrayList<>();

    public static int load(Deque<String> wanted, int loadedBefore) {
        int count = wanted.size();
        while (!wanted.isEmpty()) {
            LOADED.add(new byte[64 * 1024]);
            tickOff(wanted);
        }
        return loadedBefore + count;
    }

    private static void tickOff(Deque<String> wanted) {
        wanted.pop();
    }
}
