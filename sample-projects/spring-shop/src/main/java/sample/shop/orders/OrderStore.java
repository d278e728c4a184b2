package sample.shop.orders;

import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.stereotype.Repository;
import sample.shop.Refusal;

@Repository
class OrderStore {
    private final JdbcClient database;

    OrderStore(JdbcClient database) {
        this.database = database;
    }

    Order add(String email, String sku, int quantity, int cents) {
        GeneratedKeyHolder key = new GeneratedKeyHolder();
        database.sql("insert into purchase (email, sku, quantity, cents, state) values (?, ?, ?, ?, 'PLACED')")
                .params(email, sku, quantity, cents)
                .update(key);
        return get(key.getKey().longValue());
    }

    Order get(long id) {
        return all().stream().filter(order -> order.id() == id).findAny().orElseThrow(() -> Refusal.unknown("order"));
    }

    List<Order> all() {
        return database.sql("select * from purchase").query(Order.class).list();
    }

    void setState(long id, State state) {
        database.sql("update purchase set state = ? where id = ?").params(state.name(), id).update();
    }
}
