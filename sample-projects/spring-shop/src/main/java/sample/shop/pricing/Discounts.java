package sample.shop.pricing;

import org.springframework.stereotype.Component;
import sample.shop.customers.Tier;

@Component
class Discounts {
    int percent(int quantity, Tier tier) {
        int forQuantity = quantity >= 20 ? 10 : quantity >= 10 ? 5 : 0;
        return Math.min(forQuantity + tier.discountPercent(), 15);
    }

    int apply(int cents, int quantity, Tier tier) {
        return cents - cents * percent(quantity, tier) / 100;
    }
}
