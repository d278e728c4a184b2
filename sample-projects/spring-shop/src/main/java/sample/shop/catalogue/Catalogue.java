package sample.shop.catalogue;

import java.util.List;
import java.util.Locale;
import org.springframework.stereotype.Service;
import sample.shop.Refusal;

@Service
public class Catalogue {
    private final ProductStore store;

    Catalogue(ProductStore store) {
        this.store = store;
    }

    public Product get(String sku) {
        return store.find(sku).orElseThrow(() -> Refusal.unknown("product"));
    }

    public void changeStock(String sku, int change) {
        int stock = get(sku).stock() + change;
        Refusal.require(stock >= 0, "not enough in stock");
        store.setStock(sku, stock);
    }

    List<Product> search(String text, int mostCents) {
        return store.all().stream()
                .filter(product -> product.name().toLowerCase(Locale.ROOT).contains(text))
                .filter(product -> product.cents() <= mostCents)
                .toList();
    }

    Product add(Product product) {
        Refusal.require(product.sku().matches("[A-Z]{3}"), "an SKU has three capitals");
        Refusal.require(product.cents() > 0 && product.grams() > 0, "price and weight must be positive");
        Refusal.require(store.find(product.sku()).isEmpty(), "the SKU is taken");
        store.add(product);
        return get(product.sku());
    }
}
