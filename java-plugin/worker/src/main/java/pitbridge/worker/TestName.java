package pitbridge.worker;

/** One test as its framework names it, or with an empty name all tests of a class. */
final class TestName {
  final String testClass;
  final String name;

  TestName(String testClass, String name) {
    this.testClass = testClass;
    this.name = name;
  }

  boolean isWholeClass() {
    return name.isEmpty();
  }

  boolean isOnPlatform() {
    return name.startsWith("[engine:");
  }
}
