package sample;

import java.util.Locale;

/** Each mutant that fails to put the locale back survives alone, and fails the other's test. */
public final class Localised {
    public static void inGerman(Runnable task) {
        Locale before = Locale.getDefault();
        Locale.setDefault(new Locale("de", "LI"));
        task.run();
        Locale.setDefault(before);
    }

    public static void inFrench(Runnable task) {
        Locale before = Locale.getDefault();
        Locale.setDefault(new Locale("fr", "MC"));
        task.run();
        Locale.setDefault(before);
    }
}
