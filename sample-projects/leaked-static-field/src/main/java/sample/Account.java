package sample;

/** Each lost {@code unlock()} survives alone, and fails the test of whichever mutant runs next. */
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
