package sample;

/** A mutant that fails to clear its system property fails the other's test, if that runs later. */
public final class Modes {
    public static void quietly(Runnable task) {
        System.setProperty("sample.quiet", "true");
        task.run();
        clear("sample.quiet");
    }

    public static void strictly(Runnable task) {
        System.setProperty("sample.strict", "true");
        task.run();
        clear("sample.strict");
    }

    private static void clear(String property) {
        System.clearProperty(property);
    }
}
