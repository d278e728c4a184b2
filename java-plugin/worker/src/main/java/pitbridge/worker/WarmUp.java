package pitbridge.worker;

import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs tests of its own in a spare worker, since JUnit 5 takes most of a second to run its first.
 */
final class WarmUp {
  private static final int ROUNDS = 5;

  private WarmUp() {}

  /** Needs JUnit Platform 1.8, before which the project's listeners cannot all be kept out. */
  static void run() {
    LauncherConfig config =
        LauncherConfig.builder()
            .enableLauncherSessionListenerAutoRegistration(false)
            .enableLauncherDiscoveryListenerAutoRegistration(false)
            .enablePostDiscoveryFilterAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .build();
    Launcher launcher = LauncherFactory.create(config);
    for (int round = 0; round < ROUNDS; round++) {
      launcher.execute(
          LauncherDiscoveryRequestBuilder.request()
              .enableImplicitConfigurationParameters(false)
              .filters(EngineFilter.includeEngines("junit-jupiter"))
              .selectors(DiscoverySelectors.selectClass(Example.class))
              .build());
    }
  }

  static final class Example {
    @BeforeEach
    void setUp() {}

    @Test
    void plain() {
      Assertions.assertThrows(ArithmeticException.class, () -> Math.floorDiv(1, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void parameterised(int number) {
      Assertions.assertEquals(number, Math.abs(number));
    }
  }
}
