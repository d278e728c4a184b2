package sample;

public final class Basket {
    private int items;

    public int add(int count) {
        items += count;
        return items;
    }

    public int weight(int each) {
        return items * each;
    }
}
