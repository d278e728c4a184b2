package sample.shop.orders;

import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import sample.shop.Refusal;
import sample.shop.catalogue.Catalogue;
import sample.shop.customers.Customers;
import sample.shop.pricing.Quotes;

@Service
@Transactional
class Orders {
    private final OrderStore store;
    private final Catalogue catalogue;
    private final Customers customers;
    private final Quotes quotes;

    Orders(OrderStore store, Catalogue catalogue, Customers customers, Quotes quotes) {
        this.store = store;
        this.catalogue = catalogue;
        this.customers = customers;
        this.quotes = quotes;
    }

    Order place(String email, String sku, int quantity) {
        int cents = quotes.of(catalogue.get(sku), quantity, customers.tierOf(email)).total();
        catalogue.changeStock(sku, -quantity);
        return store.add(email, sku, quantity, cents);
    }

    Order advance(long id, State next) {
        Order order = store.get(id);
        Refusal.require(order.state().leadsTo(next), "the order is " + order.state());
        if (next == State.PAID) {
            customers.reward(order.email(), order.cents());
        } else if (next == State.CANCELLED) {
            catalogue.changeStock(order.sku(), order.quantity());
            if (order.state() == State.PAID) {
                customers.reward(order.email(), -order.cents());
            }
        }
        store.setState(id, next);
        return store.get(id);
    }
}
