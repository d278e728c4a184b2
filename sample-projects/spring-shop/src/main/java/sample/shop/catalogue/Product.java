package sample.shop.catalogue;

public record Product(String sku, String name, int cents, int grams, int stock) {
    public String getAvailability() {
        return stock == 0 ? "sold out" : stock < 5 ? "few left" : "in stock";
    }
}
