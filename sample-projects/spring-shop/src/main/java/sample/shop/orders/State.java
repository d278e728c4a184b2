package sample.shop.orders;

enum State {
    PLACED,
    PAID,
    SHIPPED,
    CANCELLED;

    boolean leadsTo(State next) {
        return next == CANCELLED ? ordinal() < SHIPPED.ordinal() : next.ordinal() == ordinal() + 1;
    }
}
