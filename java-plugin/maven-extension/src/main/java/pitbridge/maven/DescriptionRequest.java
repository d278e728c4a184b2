package pitbridge.maven;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where pitbridge wants the modules described, and which tests besides Surefire's. */
public final class DescriptionRequest {
  final Path descriptions;
  final boolean wantsFailsafe;

  public DescriptionRequest(Path descriptions, List<String> testTasks) {
    this.descriptions = descriptions;
    this.wantsFailsafe = testTasks.contains("failsafe");
  }

  /**
   * The extension is told by environment variables, since those need no escaping. Empty in any
   * other Maven that inherits the extension, such as one that a test starts.
   */
  static Optional<DescriptionRequest> fromEnvironment() {
    List<String> tasks =
        List.of(System.getenv().getOrDefault("PITBRIDGE_TEST_TASKS", "").split(","));
    return Optional.ofNullable(System.getenv("PITBRIDGE_DESCRIPTIONS"))
        .map(folder -> new DescriptionRequest(Path.of(folder), tasks));
  }
}
