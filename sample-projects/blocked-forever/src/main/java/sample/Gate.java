package sample;

import java.util.concurrent.Semaphore;

public final class Gate {
    /** Without the release this waits for good, turns no loop and ignores interrupts. */
    public static int pass(int passedBefore) {
        Semaphore open = new Semaphore(0);
        open.release();
        open.acquireUninterruptibly();
        return passedBefore + 1;
    }
}
