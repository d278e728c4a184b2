package sample.shop;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.*;

import com.jayway.jsonpath.JsonPath;
import org.junit.jupiter.api.Test;

class OrderTest extends WithShop {
    private static final String ORDER = "/orders?email=new@example.com&sku=POT&quantity=";

    @Test
    void takesFromTheStock() throws Exception {
        place();
        expect("/products/POT", "stock", 2);
    }

    @Test
    void refusesMoreThanIsLeft() throws Exception {
        shop.perform(post(ORDER + 4)).andExpect(status().isBadRequest());
    }

    @Test
    void givesPointsOnPayment() throws Exception {
        shop.perform(post(place() + "/PAID")).andExpect(jsonPath("state").value("PAID"));
        expect("/customers/new@example.com", "points", 41);
    }

    @Test
    void shipsNothingUnpaid() throws Exception {
        shop.perform(post(place() + "/SHIPPED")).andExpect(status().isBadRequest());
    }

    @Test
    void restocksOnCancelling() throws Exception {
        shop.perform(post(place() + "/CANCELLED"));
        expect("/products/POT", "stock", 3);
    }

    @Test
    void countsSales() throws Exception {
        place();
        shop.perform(post(place() + "/CANCELLED"));
        expect("/sales", "cents", 4140);
    }

    private String place() throws Exception {
        String answer = shop.perform(post(ORDER + 1)).andReturn().getResponse().getContentAsString();
        return "/orders/" + JsonPath.<Integer>read(answer, "id");
    }
}
