package sample;

import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;

import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runners.MethodSorters;

/** The first test pays for the start and covers no mutant, so the second gets a limit too short for a cold JVM. */
@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class AlarmTest {
    @Test
    public void aNewBellIsSilent() {
        verifyNoInteractions(Mocks.bell());
    }

    @Test
    public void ringsTheBell() {
        Bell bell = Mocks.bell();
        Alarm.sound(bell);
        verify(bell).ring();
    }
}
