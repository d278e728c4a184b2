package sample;

/** A mutant of {@code Sizes.slots} fails this initialiser, and then the class is unusable in that JVM. */
public final class Table {
    private static final int[] SLOTS = new int[Sizes.slots(3)];
    private static final int SPARE = Sizes.spare(3);

    static {
        if (SLOTS.length != 2) {
            throw new IllegalStateException("a table has two slots");
        }
    }

    public static int capacity() {
        return SLOTS.length + SPARE;
    }
}
