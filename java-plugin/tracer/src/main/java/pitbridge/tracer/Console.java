package pitbridge.tracer;

import java.io.OutputStream;

/** One stream for all tests, since loggers keep the {@code System.out} that they first saw. */
final class Console extends OutputStream {
  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Execution.current.print(bytes, offset, length);
  }
}
