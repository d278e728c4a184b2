package sample;

import java.util.Locale;

/** A mutant that fails to put the locale back fails the other's test, if that runs later. */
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
