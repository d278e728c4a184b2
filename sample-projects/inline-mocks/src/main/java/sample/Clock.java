package sample;

public final class Clock {
    public static int hour() {
        throw new UnsupportedOperationException("needs the time server");
    }

    public static int hoursUntil(int deadline) {
        return deadline - hour();
    }

    public static int hoursAfter(int start) {
        return hour() - start;
    }
}
