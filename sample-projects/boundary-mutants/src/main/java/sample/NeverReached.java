package sample;

/** No test comes near these boundaries, so moving them changes no branch. */
public final class NeverReached {
    public static String ageGroup(int age) {
        return age >= 18 ? "adult" : "minor";
    }

    public static String fileSize(long bytes) {
        return bytes > 1024L ? "large" : "small";
    }
}
