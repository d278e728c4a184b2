package sample;

final class Checkout {
    interface Stock {
        boolean reserve(String item);
    }

    static void order(Stock stock, String item) {
        hold(stock, item);
    }

    static int gross(int net) {
        return net * 2;
    }

    static int fee(int net) {
        return net * 2;
    }

    private static void hold(Stock stock, String item) {
        stock.reserve(item);
    }
}
