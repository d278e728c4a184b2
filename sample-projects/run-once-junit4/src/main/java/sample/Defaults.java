package sample;

/** A class of its own, because PIT leaves out an initialiser's private helpers. */
public final class Defaults {
    public static int secondsIn(int minutes) {
        return minutes * 60;
    }
}
