package sample.shop.pricing;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import sample.shop.catalogue.Catalogue;
import sample.shop.customers.Customers;
import sample.shop.customers.Tier;

@RestController
class QuoteController {
    private final Quotes quotes;
    private final Catalogue catalogue;
    private final Customers customers;

    QuoteController(Quotes quotes, Catalogue catalogue, Customers customers) {
        this.quotes = quotes;
        this.catalogue = catalogue;
        this.customers = customers;
    }

    @GetMapping("/quote")
    Quote quote(@RequestParam String sku, @RequestParam int quantity, @RequestParam(required = false) String email) {
        Tier tier = email == null ? Tier.BASIC : customers.tierOf(email);
        return quotes.of(catalogue.get(sku), quantity, tier);
    }
}
