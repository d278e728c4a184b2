package sample;

public final class Alarm {
    public static void sound(Bell bell) {
        bell.ring();
        bell.mute();
    }
}
