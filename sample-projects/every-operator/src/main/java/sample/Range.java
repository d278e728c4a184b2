package sample;

public record Range(long from, long to) {
    public Range {
        if (from > to) {
            throw new IllegalArgumentException("reversed");
        }
    }

    public long length() {
        return to - from;
    }
}
