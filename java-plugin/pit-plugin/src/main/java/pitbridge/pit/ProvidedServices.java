package pitbridge.pit;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** PIT runs tests on the class path, where only {@code META-INF/services} makes a service known. */
final class ProvidedServices {
  private ProvidedServices() {}

  static void write(List<String> classFolders, Path target) throws IOException {
    for (String folder : classFolders) {
      Path info = Path.of(folder, "module-info.class");
      if (!Files.exists(info)) {
        continue;
      }
      ModuleDescriptor module = ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(info)));
      for (ModuleDescriptor.Provides each : module.provides()) {
        Path services = Files.createDirectories(target.resolve("META-INF/services"));
        Files.write(services.resolve(each.service()), each.providers());
      }
    }
  }
}
