package sample.shop;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import sample.shop.pricing.Shipping;
import sample.shop.pricing.Tax;

@SpringBootApplication
public class ShopApplication {
    public static void main(String[] arguments) {
        SpringApplication.run(ShopApplication.class, arguments);
    }

    @Bean
    Tax tax(@Value("${shop.tax-percent}") int percent) {
        return new Tax(percent);
    }

    @Bean
    Shipping shipping(@Value("${shop.free-shipping-euros}") int euros) {
        return new Shipping(euros * 100);
    }
}
