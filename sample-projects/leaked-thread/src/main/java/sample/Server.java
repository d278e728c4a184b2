package sample;

public interface Server {
    void start();

    void stop();
}
