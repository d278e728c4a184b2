package sample;

public final class Sizes {
    public static int slots(int rows) {
        return rows - 1;
    }

    public static int spare(int rows) {
        return rows + 1;
    }
}
