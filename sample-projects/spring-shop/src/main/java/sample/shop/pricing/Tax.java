package sample.shop.pricing;

public class Tax {
    private final int factor;

    public Tax(int percent) {
        factor = 100 + percent;
    }

    public int gross(int netCents) {
        return (netCents * factor + 50) / 100;
    }
}
