package pitbridge.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The connection to pitbridge. Its other end is {@code pitbridge/execution/wire.py}. */
final class Channel {
  private final DataInputStream in;
  private final DataOutputStream out;

  Channel(int port) throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    socket.connect(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), port));
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), 1 << 16));
    out.write(System.getenv("PITBRIDGE_SECRET").getBytes(UTF_8));
    out.flush();
  }

  long readNumber() throws IOException {
    return in.readLong();
  }

  boolean readFlag() throws IOException {
    return readNumber() != 0;
  }

  String readText() throws IOException {
    byte[] bytes = new byte[(int) readNumber()];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }

  List<String> readTexts() throws IOException {
    List<String> texts = new ArrayList<>();
    for (long left = readNumber(); left > 0; left--) {
      texts.add(readText());
    }
    return texts;
  }

  /** Sent at once, since the results of a class with many tests may not fit the tests' heap. */
  synchronized void send(Results.Result result) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream message = new DataOutputStream(bytes);
    writeText(message, result.test.testClass);
    writeText(message, result.test.name);
    writeText(message, result.failure);
    message.writeLong(result.isSetUp ? 1 : 0);
    message.writeLong(result.nanos);
    message.writeLong(result.setUpNanos);
    message.writeLong(result.turns);
    message.writeLong(result.setUpTurns);
    ByteBuffer seen = ByteBuffer.allocate(result.seen.length * Integer.BYTES);
    seen.asIntBuffer().put(result.seen);
    writeBytes(message, seen.array());
    for (byte[] methods : result.footprint) {
      writeBytes(message, methods);
    }
    writeBytes(out, bytes.toByteArray());
  }

  /** An empty message marks the end of the results. */
  synchronized void end(Ending ending, int leakedThreads, String... claims) throws IOException {
    writeBytes(out, new byte[0]);
    writeText(out, ending.name());
    out.writeLong(leakedThreads);
    out.writeLong(claims.length);
    for (String claim : claims) {
      writeText(out, claim);
    }
    out.flush();
  }

  private static void writeText(DataOutputStream stream, String text) throws IOException {
    writeBytes(stream, text.getBytes(UTF_8));
  }

  private static void writeBytes(DataOutputStream stream, byte[] bytes) throws IOException {
    stream.writeLong(bytes.length);
    stream.write(bytes);
  }
}
