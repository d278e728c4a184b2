package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.Mockito.mockStatic;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mockito.MockedStatic;

class ClockTest {
    private final MockedStatic<Clock> clock = mockStatic(Clock.class);

    @BeforeEach
    void stubTheTimeServer() {
        clock.when(Clock::hour).thenReturn(9);
        clock.when(() -> Clock.hoursUntil(12)).thenCallRealMethod();
        clock.when(() -> Clock.hoursAfter(7)).thenCallRealMethod();
    }

    @AfterEach
    void releaseTheClock() {
        clock.close();
    }

    @Test
    void countsDownToTheDeadline() {
        assertEquals(3, Clock.hoursUntil(12));
    }

    @Test
    void isPastTheStart() {
        assertTrue(Clock.hoursAfter(7) > 0);
    }
}
