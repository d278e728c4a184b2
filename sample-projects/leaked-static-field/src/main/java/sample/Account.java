package sample;

/** A lost {@code unlock()} fails whichever test runs next. The last test's survives the build. */
public final class Account {
    private static boolean locked;

    public static int deposit(int balance, int amount) {
        lock();
        int result = balance + amount;
        unlock();
        return result;
    }

    public static int withdraw(int balance, int amount) {
        lock();
        int result = balance - amount;
        unlock();
        return result;
    }

    private static void lock() {
        if (locked) {
            throw new IllegalStateException("already locked");
        }
        locked = true;
    }

    private static void unlock() {
        locked = false;
    }
}
