package sample;

public interface Shape {
    double area();

    default double doubledArea() {
        return area() + area();
    }
}
