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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The connection to pitbridge. Its other end is {@code pitbridge/jvms/wire.py}. */
final class Channel {
  // The first number of each message to pitbridge.
  private static final int RESULT = 0;
  private static final int QUESTION = 1;
  private static final int END = 2;
  private static final int LONG_TEST = 3;
  private static final int CLASS_BEGINS = 4;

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

  byte[] readBytes() throws IOException {
    byte[] bytes = new byte[(int) readNumber()];
    in.readFully(bytes);
    return bytes;
  }

  String readText() throws IOException {
    return new String(readBytes(), UTF_8);
  }

  List<String> readTexts() throws IOException {
    List<String> texts = new ArrayList<>();
    for (long left = readNumber(); left > 0; left--) {
      texts.add(readText());
    }
    return texts;
  }

  Map<String, String> readPairs() throws IOException {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (long left = readNumber(); left > 0; left--) {
      pairs.put(readText(), readText());
    }
    return pairs;
  }

  /** Not kept back, since the results of a class with many tests may not fit the tests' heap. */
  synchronized void send(Result result) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream message = new DataOutputStream(bytes);
    message.writeLong(result.nanos);
    message.writeLong(result.setUpNanos);
    message.writeLong(result.turns);
    message.writeLong(result.setUpTurns);
    writeText(message, result.testClass);
    writeText(message, result.name);
    writeText(message, result.parent == null ? "" : result.parent.name);
    writeText(message, result.sharing == null ? "" : result.sharing.name());
    writeText(message, result.failure);
    ByteBuffer hits = ByteBuffer.allocate(result.hits.length * Integer.BYTES);
    hits.asIntBuffer().put(result.hits);
    writeBytes(message, hits.array());
    writeBytes(message, result.entered.toByteArray());
    writeBytes(message, result.initialising.toByteArray());
    writeBytes(message, result.initialised.toByteArray());
    writeBytes(message, result.reads.toByteArray());
    writeDigests(message, result.writes);
    message.writeLong((long) result.infectedInitialisers.size() * Long.BYTES);
    for (int number : result.infectedInitialisers) {
      message.writeLong(number);
    }
    writeText(message, String.join("\0", result.files));
    for (Map.Entry<String, String> change : result.defaults.entrySet()) {
      writeText(message, change.getKey());
      writeText(message, change.getValue());
    }
    out.writeLong(RESULT);
    writeBytes(out, bytes.toByteArray());
  }

  /** Returns once pitbridge allows it. Otherwise it ends this JVM. */
  synchronized void askToChange(String file) throws IOException {
    out.writeLong(QUESTION);
    writeText(out, file);
    out.flush();
    readNumber();
  }

  /** Names the test that has been running for long. Empty once it has ended. */
  synchronized void sendLongTest(String fullName) throws IOException {
    out.writeLong(LONG_TEST);
    writeText(out, fullName);
  }

  /** In a clean JVM, each class has a time limit of its own. */
  synchronized void sendClassBegins(String testClass) throws IOException {
    out.writeLong(CLASS_BEGINS);
    writeText(out, testClass);
    out.flush();
  }

  /** So that pitbridge knows how far a trial got, should it end this JVM. */
  synchronized void flush() throws IOException {
    out.flush();
  }

  void end(Ending ending) throws IOException {
    end(ending, 0, false, Map.of(), List.of());
  }

  synchronized void end(
      Ending ending,
      int leakedThreads,
      boolean leftBusyThread,
      Map<Integer, Long> digestsFound,
      List<String> uses)
      throws IOException {
    out.writeLong(END);
    writeText(out, ending.name());
    out.writeLong(leakedThreads);
    out.writeLong(leftBusyThread ? 1 : 0);
    writeDigests(out, digestsFound);
    out.writeLong(uses.size());
    for (String use : uses) {
      writeText(out, use);
    }
    out.flush();
  }

  private static void writeDigests(DataOutputStream stream, Map<Integer, Long> digests)
      throws IOException {
    stream.writeLong(2L * digests.size() * Long.BYTES);
    for (Map.Entry<Integer, Long> each : digests.entrySet()) {
      stream.writeLong(each.getKey());
      stream.writeLong(each.getValue());
    }
  }

  private static void writeText(DataOutputStream stream, String text) throws IOException {
    writeBytes(stream, text.getBytes(UTF_8));
  }

  private static void writeBytes(DataOutputStream stream, byte[] bytes) throws IOException {
    stream.writeLong(bytes.length);
    stream.write(bytes);
  }
}
