package sample.shop.catalogue;

import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

@Repository
class ProductStore {
    private final JdbcClient database;

    ProductStore(JdbcClient database) {
        this.database = database;
    }

    List<Product> all() {
        return database.sql("select * from product order by sku").query(Product.class).list();
    }

    Optional<Product> find(String sku) {
        return database.sql("select * from product where sku = ?").param(sku).query(Product.class).optional();
    }

    void add(Product product) {
        database.sql("insert into product values (:sku, :name, :cents, :grams, :stock)").paramSource(product).update();
    }

    void setStock(String sku, int stock) {
        database.sql("update product set stock = ? where sku = ?").params(stock, sku).update();
    }
}
