package sample.shop.pricing;

public class Shipping {
    private final int freeFromCents;

    public Shipping(int freeFromCents) {
        this.freeFromCents = freeFromCents;
    }

    public int cents(int goodsCents, int grams) {
        if (goodsCents >= freeFromCents) {
            return 0;
        }
        int startedKilos = (grams + 999) / 1000;
        return startedKilos <= 1 ? 390 : 390 + (startedKilos - 1) * 150;
    }
}
