package pitbridge.worker;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.pitbridge.Outside;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Watches what one trial does outside the JVM. Coverage records it. pitbridge is asked before a
 * mutant changes a file, or any test one of the project's, so that it can keep a copy.
 */
final class OutsideWatch implements Outside.Listener {
  private static final int MOST = 10_000;

  /**
   * Mockito starts it to attach its agent. That JVM has nothing of the project on its class path.
   */
  private static final String ATTACHER = "net.bytebuddy.agent.Attacher";

  private final Channel channel;
  private final ChildJvms children;
  private final Trial trial;
  private final Path project;
  private final List<String> classFolders;
  private final Set<String> uses = new LinkedHashSet<>();
  private final Set<String> latestFiles = new HashSet<>();
  private final Set<String> asked = new HashSet<>();
  private final Set<String> reflected = ConcurrentHashMap.newKeySet();
  private final List<String> ownClasses;
  private final boolean hasMutants;
  private boolean isClosed;

  OutsideWatch(Channel channel, TestSettings settings, ChildJvms children, Trial trial) {
    this.channel = channel;
    this.children = children;
    this.trial = trial;
    this.project = Path.of(settings.project);
    this.classFolders = settings.classFolders;
    this.ownClasses = settings.code.classes;
    this.hasMutants = trial.isOnMutant() || settings.isClean;
  }

  @Override
  public void reads(String file) {
    if (trial.watchesAll && !file.endsWith(".class") && !file.endsWith(".jar")) {
      Path path = absolute(file);
      if (path != null && path.startsWith(project)) {
        noteForTest(path);
        if (classFolders.stream().noneMatch(file::startsWith)) {
          note("read:" + path);
        }
      }
    }
  }

  @Override
  public synchronized void changes(String file) {
    Path path = absolute(file);
    if (path == null || isClosed) {
      return;
    }
    if (trial.watchesAll && !uses.contains("file:" + path) && !Files.exists(path)) {
      note("new:" + path);
    }
    note("file:" + path);
    if (trial.watchesAll && path.startsWith(project)) {
      noteForTest(path);
    }
    boolean needsCopy = hasMutants || path.startsWith(project) && Files.isRegularFile(path);
    if (needsCopy && asked.add(path.toString())) {
      try {
        channel.askToChange(path.toString());
      } catch (IOException pitbridgeIsGone) {
        Runtime.getRuntime().halt(1);
      }
    }
  }

  @Override
  public void opens(int port) {
    note("port:" + port);
  }

  @Override
  public void reflects(String className) {
    if (trial.watchesAll) {
      reflected.add(className);
    }
  }

  @Override
  public String[] starts(String[] command) {
    if (List.of(command).contains(ATTACHER)) {
      return command;
    }
    try {
      if (ChildJvms.isThisJava(command[0])) {
        return children.withAgent(command, trial);
      }
    } catch (IOException cannotHearIt) {
      // It then counts as any other program.
    }
    note("program:" + new File(command[0]).getName());
    return command;
  }

  /** Those of the project that have been read or changed since the last call. */
  synchronized void moveFilesTo(Set<String> files) {
    files.addAll(latestFiles);
    latestFiles.clear();
  }

  /** Ends the watch. */
  synchronized List<String> drain() {
    isClosed = true;
    List<String> all = new ArrayList<>(uses);
    for (String name : reflected.isEmpty() ? List.<String>of() : ownClasses) {
      if (reflected.contains(name)) {
        all.add("methods:".concat(name));
      }
    }
    return all;
  }

  private synchronized void noteForTest(Path file) {
    latestFiles.add(file.toString());
  }

  private synchronized void note(String use) {
    if (trial.watchesAll && uses.size() < MOST) {
      uses.add(use);
    }
  }

  private static Path absolute(String file) {
    try {
      return Path.of(file).toAbsolutePath().normalize();
    } catch (InvalidPathException noSuchFileCanExist) {
      return null;
    }
  }
}
