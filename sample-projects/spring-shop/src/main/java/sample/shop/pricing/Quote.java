package sample.shop.pricing;

public record Quote(int goods, int shipping, int total) {}
