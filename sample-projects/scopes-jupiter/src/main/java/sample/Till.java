package sample;

final class Till {
    int cash;

    void put(int amount) {
        cash = cash + amount;
    }
}
