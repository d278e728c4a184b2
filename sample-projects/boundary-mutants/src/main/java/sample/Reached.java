package sample;

/** A test reaches each of these boundaries, in a way that one observed run can miss. */
public final class Reached {
    public static String onAnotherThread(int load) {
        return load > 10 ? "high" : "low";
    }

    public static String inAnInitialiser(int load) {
        return load > 10 ? "high" : "low";
    }

    public static String byACounter(int ticket) {
        return ticket > 0 ? "later" : "first";
    }
}
