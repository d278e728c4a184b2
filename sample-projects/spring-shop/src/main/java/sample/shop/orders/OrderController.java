package sample.shop.orders;

import org.springframework.web.bind.annotation.*;

@RestController
class OrderController {
    private final Orders orders;
    private final OrderStore store;

    OrderController(Orders orders, OrderStore store) {
        this.orders = orders;
        this.store = store;
    }

    @PostMapping("/orders")
    Order place(@RequestParam String email, @RequestParam String sku, @RequestParam int quantity) {
        return orders.place(email, sku, quantity);
    }

    @PostMapping("/orders/{id}/{state}")
    Order advance(@PathVariable long id, @PathVariable State state) {
        return orders.advance(id, state);
    }

    @GetMapping("/sales")
    Sales sales() {
        return Sales.of(store.all());
    }
}
