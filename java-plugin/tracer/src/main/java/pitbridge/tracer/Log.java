package pitbridge.tracer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** One line of JSON for each execution. {@code pitbridge/triage/recording/log.py} reads it. */
final class Log {
  private final Gson gson = new Gson();
  private final OutputStream file;
  private final BitSet namedSites = new BitSet();
  private final Queue<String> skipped = new ConcurrentLinkedQueue<>();

  Log(Path path) throws IOException {
    // Unlike a channel, this stream stays open when a test leaves its thread interrupted.
    file = new FileOutputStream(path.toFile());
  }

  /** Notes code that runs without being recorded. */
  void skipped(String what) {
    skipped.add(what);
  }

  void write(String testClass, String name, Execution execution) {
    Map<String, Object> line = new LinkedHashMap<>();
    line.put("class", testClass);
    line.put("name", name);
    String json;
    synchronized (execution) {
      int[] counts = execution.counts;
      int[] sites = IntStream.range(0, counts.length).filter(site -> counts[site] > 0).toArray();
      int[] steps = execution.steps();
      line.put("newSites", newSites(sites, steps, execution.calls));
      line.put("sites", sites);
      line.put("counts", IntStream.of(sites).map(site -> counts[site]).toArray());
      line.put("steps", steps);
      line.put("laterSteps", execution.laterStepsHash);
      line.put("arguments", execution.arguments);
      line.put("calls", execution.calls);
      line.put("printed", execution.printed.toString(UTF_8));
      line.put("assertionFailed", execution.assertionFailed);
      line.put("skipped", newlySkipped());
      json = gson.toJson(line);
    }
    try {
      file.write((json + "\n").getBytes(UTF_8));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A thread that outlives its test can leave a method whose entry no execution counted. */
  private Map<Integer, List<String>> newSites(
      int[] counted, int[] steps, List<Execution.Call> calls) {
    BitSet used = new BitSet();
    IntStream.of(counted).forEach(used::set);
    IntStream.of(steps).forEach(step -> used.set(step < 0 ? ~step : step));
    calls.forEach(call -> used.set(call.method));
    used.andNot(namedSites);
    namedSites.or(used);
    Map<Integer, List<String>> named = new LinkedHashMap<>();
    for (int number : used.stream().toArray()) {
      Sites.Site site = Sites.get(number);
      named.put(number, List.of(site.kind.name(), site.owner, site.text));
    }
    return named;
  }

  private List<String> newlySkipped() {
    List<String> taken = new ArrayList<>();
    while (!skipped.isEmpty()) {
      taken.add(skipped.remove());
    }
    return taken;
  }
}
