package pitbridge.pit;

import static java.util.stream.Collectors.toList;

import com.google.gson.Gson;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import pitbridge.pit.weaving.ClassRecord;

/** Compiles some sources into {@code folder/classes}, and writes {@code folder/result.json}. */
final class Compilation {
  private List<String> sources;
  private List<String> options;
  private List<String> classPath;
  private List<String> processorPath;

  /** Where the build has put the classes of these sources. */
  private String built;

  private String folder;

  void run() throws IOException {
    Path classes = Files.createDirectories(Path.of(folder, "classes"));
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    ProcessorWatch processors = new ProcessorWatch(processorPath);
    try (StandardJavaFileManager files = compiler.getStandardFileManager(diagnostics, null, null)) {
      files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(classes.toFile()));
      files.setLocation(StandardLocation.SOURCE_PATH, List.of());
      files.setLocation(
          StandardLocation.CLASS_PATH,
          Stream.concat(Stream.of(built), classPath.stream())
              .map(File::new)
              .filter(File::exists)
              .collect(toList()));
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              new StringWriter(),
              files,
              diagnostics,
              options,
              null,
              files.getJavaFileObjectsFromStrings(sources));
      task.setProcessors(processors.hasAny() ? List.of(processors) : List.of());
      boolean hasCompiled = task.call();
      Map<String, Object> result =
          Map.of(
              "errors",
              hasCompiled ? List.of() : messages(diagnostics),
              "hasProcessors",
              processors.hasAny(),
              "processors",
              processors.wanted,
              "reshaped",
              reshaped(classes));
      Files.writeString(Path.of(folder, "result.json"), new Gson().toJson(result));
    }
  }

  /** With -Werror, the warnings are the cause. */
  private static List<String> messages(DiagnosticCollector<JavaFileObject> diagnostics) {
    boolean isForWarnings =
        diagnostics.getDiagnostics().stream()
            .anyMatch(each -> "compiler.err.warnings.and.werror".equals(each.getCode()));
    List<String> messages = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> each : diagnostics.getDiagnostics()) {
      if (each.getKind() == Diagnostic.Kind.ERROR || isForWarnings) {
        String place =
            each.getSource() == null
                ? ""
                : each.getSource().getName() + ":" + each.getLineNumber() + ": ";
        messages.add(place + each.getMessage(null));
      }
    }
    return messages.isEmpty() ? List.of("javac failed without a message") : messages;
  }

  /** The class files that are new, or differ in more than their code. */
  private List<String> reshaped(Path classes) throws IOException {
    List<String> names = new ArrayList<>();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).collect(toList())) {
        Path old = Path.of(built).resolve(classes.relativize(file));
        if (!Files.exists(old) || !outlineOf(old).equals(outlineOf(file))) {
          names.add(file.getFileName().toString());
        }
      }
    }
    return names;
  }

  private static Optional<String> outlineOf(Path file) throws IOException {
    return ClassRecord.of(Files.readAllBytes(file), false).map(record -> record.digest);
  }
}
