package sample;

public final class Volume {
    public static int louder(int level) {
        return level + 1;
    }

    public static int quieter(int level) {
        return level - 1;
    }
}
