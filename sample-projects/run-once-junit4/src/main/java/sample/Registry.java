package sample;

public final class Registry {
    private static Registry instance;

    public final int capacity;

    private Registry(int shelves) {
        capacity = shelves * 8;
    }

    public static Registry instance() {
        if (instance == null) {
            instance = new Registry(4);
        }
        return instance;
    }
}
