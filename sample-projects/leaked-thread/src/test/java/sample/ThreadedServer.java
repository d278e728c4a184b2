package sample;

import java.util.concurrent.Semaphore;

/** Its thread is no daemon, so a leaked one also keeps the JVM from ending. */
final class ThreadedServer implements Server {
    private static final String NAME = "sample-server";

    private final Semaphore stopped = new Semaphore(0);
    private final Thread thread = new Thread(stopped::acquireUninterruptibly, NAME);

    @Override
    public void start() {
        if (Thread.getAllStackTraces().keySet().stream().map(Thread::getName).anyMatch(NAME::equals)) {
            throw new IllegalStateException("another server is running");
        }
        thread.setDaemon(false);
        thread.start();
    }

    @Override
    public void stop() {
        stopped.release();
        try {
            thread.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean wasStarted() {
        return thread.getState() != Thread.State.NEW;
    }
}
