package sample.shop.orders;

import java.util.List;

record Sales(int orders, int cents, int meanCents, int cancelledPercent) {
    static Sales of(List<Order> all) {
        List<Order> kept = all.stream().filter(order -> order.state() != State.CANCELLED).toList();
        int cents = kept.stream().mapToInt(Order::cents).sum();
        int mean = kept.isEmpty() ? 0 : cents / kept.size();
        return new Sales(kept.size(), cents, mean, all.isEmpty() ? 0 : 100 * (all.size() - kept.size()) / all.size());
    }
}
