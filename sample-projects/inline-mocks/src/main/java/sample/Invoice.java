package sample;

public final class Invoice {
    public int net() {
        throw new UnsupportedOperationException("needs the database");
    }

    public int gross(int tax) {
        return net() + tax;
    }

    public int rounded(int step) {
        return net() * step;
    }
}
