package sample.shop.customers;

import java.util.Map;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/customers/{email}")
class CustomerController {
    private final Customers customers;

    CustomerController(Customers customers) {
        this.customers = customers;
    }

    @GetMapping
    Map<String, Object> account(@PathVariable String email) {
        return Map.of("points", customers.pointsOf(email), "tier", customers.tierOf(email));
    }

    @PutMapping
    Map<String, Object> register(@PathVariable String email) {
        customers.register(email);
        return account(email);
    }
}
