package sample;

public final class Price {
    public static String label(int amount, int fee) {
        return (amount + fee) + " " + System.getProperty("shop.currency");
    }
}
