package pitbridge.maven;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Writes down how the build would start a module's tests. It waits for PIT's turn, because other
 * plugins set properties until then.
 */
@Named
@Singleton
public final class ModuleDescription implements MojoExecutionListener {
  private static final String MAVEN_JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private final ToolchainManager toolchains;

  @Inject
  public ModuleDescription(ToolchainManager toolchains) {
    this.toolchains = toolchains;
  }

  @Override
  public void beforeMojoExecution(MojoExecutionEvent event) throws MojoExecutionException {
    Optional<DescriptionRequest> request = DescriptionRequest.fromEnvironment();
    if (request.isPresent() && event.getExecution().getPlugin().getKey().equals(PitInjection.PIT)) {
      write(event, request.get());
    }
  }

  /** The event is for PIT's goal, in a module that {@link PitInjection} has prepared. */
  public void write(MojoExecutionEvent event, DescriptionRequest request)
      throws MojoExecutionException {
    try {
      Path file = request.file(event.getSession(), event.getProject(), ".build.json");
      Files.writeString(file, new Gson().toJson(describe(event)));
    } catch (IOException | DependencyResolutionRequiredException failure) {
      throw new MojoExecutionException("Cannot describe the module to pitbridge", failure);
    }
  }

  private Map<String, Object> describe(MojoExecutionEvent event)
      throws DependencyResolutionRequiredException {
    MavenSession session = event.getSession();
    MavenProject module = event.getProject();
    PluginSettings settings = new PluginSettings(event);
    Xpp3Dom pit = (Xpp3Dom) module.getPlugin(PitInjection.PIT).getConfiguration();
    Map<String, Object> description = new LinkedHashMap<>();
    description.put("group", module.getGroupId());
    description.put("name", module.getArtifactId());
    description.put("folder", module.getBasedir().getAbsolutePath());
    description.put("classes", module.getBuild().getOutputDirectory());
    description.put("testClasses", module.getBuild().getTestOutputDirectory());
    description.put("sourceRoots", module.getCompileSourceRoots());
    description.put("encoding", module.getProperties().getProperty("project.build.sourceEncoding"));
    description.put("classPath", module.getTestClasspathElements());
    description.put("inputFolders", inputFolders(module));
    description.put("java", java(session, module));
    description.put("mavenJava", MAVEN_JAVA);
    description.put("isOnlyNeeded", !StartFolder.holds(module));
    description.put("dependencies", dependencies(module));
    description.put("localRepository", session.getLocalRepository().getBasedir());
    description.put("userProperties", userProperties(session));
    description.put("surefire", settings.ofSurefire());
    description.put("providers", providers(module));
    description.put("pit", settings.evaluate(pit));
    description.put("pinnedPitVersion", module.getContextValue(PitInjection.PINNED_VERSION));
    return description;
  }

  /** Tests are not given the Maven plugin's own, or a new threshold would void every verdict. */
  private static Properties userProperties(MavenSession session) {
    Properties properties = new Properties();
    properties.putAll(session.getUserProperties());
    properties.keySet().removeIf(name -> name.toString().startsWith("pitbridge."));
    return properties;
  }

  private static List<String> inputFolders(MavenProject module) {
    List<String> folders = new ArrayList<>(module.getTestCompileSourceRoots());
    module.getResources().forEach(each -> folders.add(each.getDirectory()));
    module.getTestResources().forEach(each -> folders.add(each.getDirectory()));
    // Some builds take a licence or a read-me as a resource from the module's own folder.
    folders.removeIf(each -> module.getBasedir().toPath().startsWith(Path.of(each).normalize()));
    return folders;
  }

  /** Surefire picks a test framework by itself, unless the build names its providers. */
  private static List<String> providers(MavenProject module) {
    Plugin surefire = module.getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
    List<String> names = new ArrayList<>();
    if (surefire != null) {
      surefire.getDependencies().forEach(each -> names.add(each.getArtifactId()));
    }
    names.removeIf(name -> !name.matches("surefire-(junit|testng).*|junit-.*(provider|engine)"));
    return names;
  }

  /** Each as {@code group:artifact:type:version} and its file. */
  private static Map<String, String> dependencies(MavenProject module) {
    Map<String, String> files = new LinkedHashMap<>();
    module.getArtifacts().forEach(each -> files.put(each.getId(), String.valueOf(each.getFile())));
    return files;
  }

  private String java(MavenSession session, MavenProject module) {
    Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
    Xpp3Dom surefire =
        module.getGoalConfiguration(
            "org.apache.maven.plugins", "maven-surefire-plugin", null, null);
    if (surefire != null && surefire.getChild("jdkToolchain") != null) {
      Map<String, String> wanted = new LinkedHashMap<>();
      for (Xpp3Dom each : surefire.getChild("jdkToolchain").getChildren()) {
        wanted.put(each.getName(), each.getValue());
      }
      toolchain =
          toolchains.getToolchains(session, "jdk", wanted).stream().findFirst().orElse(toolchain);
    }
    String tool = toolchain == null ? null : toolchain.findTool("java");
    return tool == null ? MAVEN_JAVA : tool;
  }

  @Override
  public void afterMojoExecutionSuccess(MojoExecutionEvent event) {}

  @Override
  public void afterExecutionFailure(MojoExecutionEvent event) {}
}
