package sample;

/** Each lost {@code stop()} survives alone, and leaves a thread that fails the other's test. */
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
