package sample;

public final class Limits {
    public static final int TIMEOUT = Defaults.secondsIn(2);
}
