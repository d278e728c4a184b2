package sample.shop.catalogue;

import java.util.List;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/products")
class ProductController {
    private final Catalogue catalogue;

    ProductController(Catalogue catalogue) {
        this.catalogue = catalogue;
    }

    @GetMapping
    List<Product> search(@RequestParam(defaultValue = "") String text, @RequestParam(defaultValue = "10000") int euros) {
        return catalogue.search(text, euros * 100);
    }

    @GetMapping("/{sku}")
    Product get(@PathVariable String sku) {
        return catalogue.get(sku);
    }

    @PostMapping
    Product add(@RequestBody Product product) {
        return catalogue.add(product);
    }

    @PostMapping("/{sku}/deliveries")
    Product restock(@PathVariable String sku, @RequestParam int quantity) {
        catalogue.changeStock(sku, quantity);
        return catalogue.get(sku);
    }
}
