package pitbridge.probe;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.pitbridge.Initialisers;
import java.pitbridge.Operation;
import java.pitbridge.Probe;
import java.pitbridge.Recorder;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecorderTest {
  private static final int MUTANT = 7;
  private static final int PLUS_TO_MINUS = Operation.pair(Operation.ADD, Operation.SUBTRACT);

  @BeforeEach
  void watchAll() {
    Recorder.begin(Recorder.NO_MUTANT, true);
    Initialisers.drain();
  }

  @Test
  void onlyTheMutantThatIsOnRunsAndIsRecorded() {
    Recorder.begin(MUTANT, false);

    assertTrue(Probe.opaque(MUTANT));
    assertFalse(Probe.opaque(MUTANT + 1));
    assertArrayEquals(new int[] {MUTANT, 1, 1, 0, 0}, Recorder.drain());
  }

  @Test
  void visitInfectsOnlyIfTheResultsDiffer() {
    Probe.ints(5, 0, PLUS_TO_MINUS, MUTANT);
    Probe.ints(5, 1, PLUS_TO_MINUS, MUTANT);

    assertArrayEquals(new int[] {MUTANT, 2, 1}, Arrays.copyOf(Recorder.drain(), 3));
  }

  @Test
  void signOfZeroAndDivisionByZeroInfect() {
    Probe.doubles(-0.0, 0.0, PLUS_TO_MINUS, MUTANT);
    Probe.ints(0, 0, Operation.pair(Operation.MULTIPLY, Operation.DIVIDE), MUTANT);

    assertEquals(2, Recorder.drain()[2]);
  }

  @Test
  void firstInfectionIsSeenAfterAnyNumberOfVisits() {
    for (int left = 0; left <= 100_000; left++) {
      Probe.boundary(left, 100_000, MUTANT);
    }

    assertEquals(1, Recorder.drain()[2]);
  }

  @Test
  void visitOnAnotherThreadIsFlagged() throws InterruptedException {
    Thread other = new Thread(() -> Probe.opaque(MUTANT));
    other.start();
    other.join();

    assertEquals(1, Recorder.drain()[4]);
  }

  @Test
  void initialiserIsInfectedByWhatRunsInsideItEvenIfThatIsHot() {
    for (int visit = 0; visit < 10_000; visit++) {
      Probe.opaque(MUTANT);
    }
    Probe.initialising(1);
    Probe.opaque(MUTANT);
    Probe.initialised(RecorderTest.class, 1);
    Probe.opaque(MUTANT + 1);

    assertEquals("{" + MUTANT + "}", Initialisers.drain().get(0).infectedBy.toString());
  }
}
