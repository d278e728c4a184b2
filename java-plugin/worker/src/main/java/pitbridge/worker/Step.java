package pitbridge.worker;

/** A {@link Runnable} that may throw anything. */
interface Step {
  void run() throws Exception;
}
