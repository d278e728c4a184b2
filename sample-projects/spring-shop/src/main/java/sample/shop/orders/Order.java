package sample.shop.orders;

record Order(long id, String email, String sku, int quantity, int cents, State state) {}
