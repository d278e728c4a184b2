package sample;

public final class Pool {
    public static int size(int cores) {
        return cores * 2;
    }

    public static int backlog(int cores) {
        return cores + 10;
    }
}
