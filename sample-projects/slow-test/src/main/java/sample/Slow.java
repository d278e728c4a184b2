package sample;

public final class Slow {
    /** Negating the condition makes an instant test take two seconds. */
    public static void awaitTurn(boolean busy) throws InterruptedException {
        if (busy) {
            Thread.sleep(2000);
        }
    }

    /** Negating the condition makes a loop of ten turns take five million. */
    public static void stir(boolean thoroughly, Runnable spoon) {
        int turns = thoroughly ? 5_000_000 : 10;
        for (int turn = 0; turn < turns; turn++) {
            spoon.run();
        }
    }

    /** Its test makes a hundred million turns with no mutant at all. */
    public static void spin(Runnable wheel) {
        for (int turn = 0; turn < 100_000_000; turn++) {
            wheel.run();
        }
    }
}
