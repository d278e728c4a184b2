package sample;

public final class Plugin {
    public static int twice(int number) {
        return number * 2;
    }

    public static int next(int number) {
        return number + 1;
    }

    public static int previous(int number) {
        return number - 1;
    }
}
