package pitbridge.pit;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Stands in for the build's annotation processors, and finds those that javac would have called.
 */
@SupportedAnnotationTypes("*")
final class ProcessorWatch extends AbstractProcessor {
  /** Their names. */
  final Set<String> wanted = new TreeSet<>();

  private final Map<String, Set<String>> annotationsByProcessor = new HashMap<>();

  ProcessorWatch(List<String> path) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry : path) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
      for (Processor each : ServiceLoader.load(Processor.class, loader)) {
        annotationsByProcessor.put(each.getClass().getName(), each.getSupportedAnnotationTypes());
      }
      if (loader.findResource("META-INF/services/com.sun.source.util.Plugin") != null) {
        wanted.add("a plugin of javac");
      }
    }
    noteThoseOf("");
  }

  boolean hasAny() {
    return !annotationsByProcessor.isEmpty();
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    annotations.forEach(each -> noteThoseOf(each.getQualifiedName().toString()));
    return true;
  }

  private void noteThoseOf(String annotation) {
    annotationsByProcessor.forEach(
        (processor, patterns) -> {
          for (String pattern : patterns) {
            String name = pattern.substring(pattern.indexOf('/') + 1);
            if (name.equals(annotation)
                || name.endsWith("*") && annotation.startsWith(name.replace("*", ""))) {
              wanted.add(processor);
            }
          }
        });
  }
}
