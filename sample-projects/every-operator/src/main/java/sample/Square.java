package sample;

public final class Square implements Shape {
    private final double side;
    private String label = "square";

    public Square(double side) {
        this.side = side;
    }

    /** Its mutants run before {@code this} exists. */
    public Square(int from, int to) {
        this(to > from ? to - from : from - to);
    }

    @Override
    public double area() {
        return side * side;
    }

    public void rename(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }
}
