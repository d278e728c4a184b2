package sample.paths;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static sample.paths.Shop.ask;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;

class StressTest {
  private static final int THREADS = 50;
  private static final long MILLIS = Long.getLong("stress.millis", 3000);

  private volatile Throwable failure;

  @Test
  void answersManyThreadsAtOnce() throws InterruptedException {
    long end = System.currentTimeMillis() + MILLIS;
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      threads.add(new Thread(() -> askUntil(end)));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    assertNull(failure);
  }

  private void askUntil(long end) {
    try {
      while (failure == null && System.currentTimeMillis() < end) {
        int n = ThreadLocalRandom.current().nextInt(1_000_000);
        assertEquals(n + 75.0, ask("(sum(books[year >= 2004]/price) * 2) + " + n));
        assertEquals(n - 30.0, ask(n + " - max(books[not(title = 'Kites')]/price)"));
      }
    } catch (RuntimeException | AssertionError thrown) {
      failure = thrown;
    }
  }
}
