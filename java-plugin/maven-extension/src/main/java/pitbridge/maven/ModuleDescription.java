package pitbridge.maven;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Writes down a module, and how the build would start its tests. descriptions.py reads that. */
public final class ModuleDescription {
  private static final String MAVEN_JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private final Components maven;

  public ModuleDescription(Components maven) {
    this.maven = maven;
  }

  /** A copy, since the build's own session may be in use on other threads. */
  public static MavenSession sessionOf(MavenSession session, MavenProject module) {
    MavenSession copy = session.clone();
    copy.setCurrentProject(module);
    return copy;
  }

  public static boolean holdsCode(MavenProject module) {
    return !module.getPackaging().equals("pom");
  }

  public void write(MavenSession build, MavenProject module, DescriptionRequest request)
      throws MojoExecutionException {
    write(build, module, request, null);
  }

  /** {@code goals} is null where they were not watched. */
  void write(
      MavenSession build, MavenProject module, DescriptionRequest request, List<GoalRecord> goals)
      throws MojoExecutionException {
    try {
      Map<String, Object> description = describe(sessionOf(build, module), request);
      description.put("goals", goals);
      Path file = request.descriptions.resolve(build.getProjects().indexOf(module) + ".maven.json");
      Files.writeString(file, new Gson().toJson(description));
    } catch (IOException | DependencyResolutionRequiredException failure) {
      throw new MojoExecutionException("Cannot describe the module to pitbridge", failure);
    }
  }

  private Map<String, Object> describe(MavenSession session, DescriptionRequest request)
      throws DependencyResolutionRequiredException, IOException, MojoExecutionException {
    MavenProject module = session.getCurrentProject();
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
    description.put("mavenJava", MAVEN_JAVA);
    description.put("dependencies", dependencies(module));
    description.put("localRepository", session.getLocalRepository().getBasedir());
    if (holdsCode(module) && StartFolder.holds(module)) {
      description.put("java", java(session, module));
      PitSettings pit = new PitSettings(session);
      description.put("pit", pit.values);
      description.put("pitPlugins", pit.pluginJars(maven));
      TestExecutions executions = new TestExecutions(maven, session, pit.namesTests());
      description.put("executions", executions.describe(request.wantsFailsafe));
    }
    return description;
  }

  private static List<String> inputFolders(MavenProject module) {
    List<String> folders = new ArrayList<>(module.getTestCompileSourceRoots());
    module.getResources().forEach(each -> folders.add(each.getDirectory()));
    module.getTestResources().forEach(each -> folders.add(each.getDirectory()));
    // Some builds take a licence or a read-me as a resource from the module's own folder.
    folders.removeIf(each -> module.getBasedir().toPath().startsWith(Path.of(each).normalize()));
    return folders;
  }

  /** Each as {@code group:artifact:type:version} and its file. */
  private static Map<String, String> dependencies(MavenProject module) {
    Map<String, String> files = new LinkedHashMap<>();
    module.getArtifacts().forEach(each -> files.put(each.getId(), String.valueOf(each.getFile())));
    return files;
  }

  private String java(MavenSession session, MavenProject module) {
    ToolchainManager toolchains = maven.get(ToolchainManager.class);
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
}
