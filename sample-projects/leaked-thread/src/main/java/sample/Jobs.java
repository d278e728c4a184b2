package sample;

/** A lost {@code stop()} leaves a thread that fails the other's test, if that runs later. */
public final class Jobs {
    public static void backUp(Server server) {
        server.start();
        server.stop();
    }

    public static void restore(Server server) {
        server.start();
        server.stop();
    }
}
