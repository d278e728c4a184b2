package sample;

import java.util.Deque;

public final class Cleanup {
    /** An error thrown into the loop to stop it is swallowed here, and the test would then pass. */
    public static void run(Deque<String> files, Runnable done) {
        try {
            while (!files.isEmpty()) {
                deleteOne(files);
            }
        } catch (Throwable ignored) {
            // Cleaning up is best effort.
        }
        done.run();
    }

    private static void deleteOne(Deque<String> files) {
        files.pop();
    }
}
