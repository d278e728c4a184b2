package sample;

import static org.mockito.Mockito.mock;

final class Mocks {
    // Mockito's start takes seconds on a busy machine. The pause makes it that slow on every machine.
    static {
        try {
            Thread.sleep(4000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    static Bell bell() {
        return mock(Bell.class);
    }
}
