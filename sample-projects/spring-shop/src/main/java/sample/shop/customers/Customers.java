package sample.shop.customers;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import sample.shop.Refusal;

@Service
public class Customers {
    private final JdbcClient database;

    Customers(JdbcClient database) {
        this.database = database;
    }

    public Tier tierOf(String email) {
        return Tier.of(pointsOf(email));
    }

    public void reward(String email, int spentCents) {
        int points = Math.max(0, pointsOf(email) + spentCents / 100);
        database.sql("update customer set points = ? where email = ?").params(points, email).update();
    }

    int pointsOf(String email) {
        return database.sql("select points from customer where email = ?")
                .param(email)
                .query(Integer.class)
                .optional()
                .orElseThrow(() -> Refusal.unknown("customer"));
    }

    void register(String email) {
        int at = email.indexOf('@');
        Refusal.require(at > 0 && at < email.length() - 1, "that is no address");
        database.sql("insert into customer values (?, 0)").param(email).update();
    }
}
