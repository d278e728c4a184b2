package sample.shop;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.*;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.test.web.servlet.ResultActions;

class CatalogueTest extends WithShop {
    @ParameterizedTest
    @CsvSource({"TEA, in stock", "POT, few left", "CUP, sold out"})
    void tellsWhatIsLeft(String sku, String availability) throws Exception {
        expect("/products/" + sku, "availability", availability);
    }

    @Test
    void searchesByNameAndPrice() throws Exception {
        expect("/products?text=tea", "length()", 2);
        expect("/products?text=tea&euros=10", "[0].sku", "TEA");
    }

    @Test
    void doesNotKnowEveryProduct() throws Exception {
        shop.perform(get("/products/XYZ")).andExpect(status().isNotFound());
    }

    @Test
    void addsAProductOnce() throws Exception {
        add("JAM", 300).andExpect(jsonPath("cents").value(300));
        add("JAM", 300).andExpect(status().isBadRequest());
    }

    @Test
    void refusesAGift() throws Exception {
        add("JAM", 0).andExpect(status().isBadRequest());
    }

    @Test
    void takesADelivery() throws Exception {
        shop.perform(post("/products/POT/deliveries?quantity=4")).andExpect(jsonPath("stock").value(7));
    }

    private ResultActions add(String sku, int cents) throws Exception {
        String body = "{\"sku\": \"%s\", \"name\": \"Jam\", \"cents\": %d, \"grams\": 250}".formatted(sku, cents);
        return shop.perform(post("/products").contentType("application/json").content(body));
    }
}
