package sample;

public interface Bell {
    void ring();

    void mute();
}
