package sample.words;

public final class Plural {
    public static String of(int count, String noun) {
        return count == 1 ? noun : noun + "s";
    }

    public static String shout(String noun) {
        return noun + "!";
    }
}
