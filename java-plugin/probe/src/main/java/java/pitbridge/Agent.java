package java.pitbridge;

import java.lang.instrument.Instrumentation;

/** The JVM's instrumentation, which the worker's agent hands over before any test runs. */
public final class Agent {
  public static volatile Instrumentation instrumentation;

  private Agent() {}
}
