package sample;

import java.io.IOException;

/** Never mutated. It notes every effect, and ends a loop that a mutant has made endless. */
public final class Log {
    public static final StringBuilder TEXT = new StringBuilder();
    public static final int LIMIT = 2;
    public static final boolean DEBUG = false;

    public static int note(int value) {
        say(value);
        return value;
    }

    public static void say(Object value) {
        if (TEXT.append(value).append(' ').length() > 500) {
            throw new IllegalStateException("endless");
        }
    }

    public int value;

    public static Log box(int value, Object ignored) {
        Log box = new Log();
        box.value = note(value);
        return box;
    }

    public static void risky(int value) throws IOException {
        if (note(value) < 0) {
            throw new IOException();
        }
    }
}
