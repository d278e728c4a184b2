package sample.shop.pricing;

import org.springframework.stereotype.Service;
import sample.shop.Refusal;
import sample.shop.catalogue.Product;
import sample.shop.customers.Tier;

@Service
public class Quotes {
    private final Discounts discounts;
    private final Tax tax;
    private final Shipping shipping;

    Quotes(Discounts discounts, Tax tax, Shipping shipping) {
        this.discounts = discounts;
        this.tax = tax;
        this.shipping = shipping;
    }

    public Quote of(Product product, int quantity, Tier tier) {
        Refusal.require(quantity > 0 && quantity <= 100, "the quantity must be from 1 to 100");
        int goods = tax.gross(discounts.apply(product.cents() * quantity, quantity, tier));
        int postage = shipping.cents(goods, product.grams() * quantity);
        return new Quote(goods, postage, goods + postage);
    }
}
