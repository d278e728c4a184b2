package sample.shop;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.*;

import org.junit.jupiter.api.Test;

class CustomerTest extends WithShop {
    @Test
    void registersAtTheLowestTier() throws Exception {
        shop.perform(put("/customers/third@example.com")).andExpect(jsonPath("tier").value("BASIC"));
    }

    @Test
    void refusesANameForAnAddress() throws Exception {
        shop.perform(put("/customers/third")).andExpect(jsonPath("error").value("that is no address"));
    }

    @Test
    void knowsALoyalCustomer() throws Exception {
        expect("/customers/loyal@example.com", "tier", "GOLD");
    }
}
