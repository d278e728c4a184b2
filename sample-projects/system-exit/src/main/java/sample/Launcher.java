package sample;

public final class Launcher {
    /** The status is zero, so the end of the JVM looks like success. */
    public static int start(boolean helpOnly, int port) {
        if (helpOnly) {
            System.exit(0);
        }
        return port + 1;
    }

    /** Skips the shutdown hooks. */
    public static void check(boolean corrupt) {
        if (corrupt) {
            Runtime.getRuntime().halt(1);
        }
    }
}
