package sample.shop.customers;

public enum Tier {
    BASIC,
    SILVER,
    GOLD;

    static Tier of(int points) {
        return points >= 1000 ? GOLD : points >= 100 ? SILVER : BASIC;
    }

    public int discountPercent() {
        return ordinal() * 4;
    }
}
