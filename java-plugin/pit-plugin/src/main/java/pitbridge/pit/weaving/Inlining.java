package pitbridge.pit.weaving;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.pitest.classinfo.ClassName;
import org.pitest.mutationtest.engine.Location;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.MutationIdentifier;
import pitbridge.pit.weaving.SourceMap.Origin;

/**
 * Kotlin copies an inline function into each caller, and PIT mutates every copy apart. This gives
 * the function's own mutants a switch in each copy, and marks PIT's mutants of the copies.
 */
public final class Inlining {
  private final Set<String> projectClasses = new HashSet<>();

  /** The mutants that copies follow, by the class, line and kind of their instruction. */
  private final Map<String, List<Leader>> leaders = new HashMap<>();

  /** A mutant of the nth of several like instructions on a line. */
  private static final class Leader {
    final WovenMutant mutant;
    final List<Integer> alike;
    final int ordinal;

    Leader(WovenMutant mutant, List<Integer> alike, int position) {
      this.mutant = mutant;
      this.alike = alike;
      this.ordinal = alike.indexOf(position);
    }

    /** A line that calls the function twice holds two copies. */
    List<Integer> positionsIn(List<Integer> copied) {
      List<Integer> found = new ArrayList<>();
      for (int at = ordinal; at < copied.size(); at += alike.size()) {
        found.add(copied.get(at));
      }
      return copied.size() % alike.size() == 0 ? found : List.of();
    }
  }

  /** One method of a Kotlin class. */
  private static final class Body {
    final ClassWeaver weaver;
    final String className;
    final SourceMap map;
    final Code code;

    /** The positions of the instructions of each line and kind. */
    final Map<String, List<Integer>> alike = new HashMap<>();

    Body(ClassWeaver weaver, ClassNode tree, SourceMap map, MethodNode method) {
      this.weaver = weaver;
      this.className = tree.name;
      this.map = map;
      this.code = new Code(method);
      for (int at = 0; at < code.size(); at++) {
        alike.computeIfAbsent(code.lineAt(at) + kindAt(at), unused -> new ArrayList<>()).add(at);
      }
    }

    List<Integer> alikeOf(int position) {
      return alike.get(code.lineAt(position) + kindAt(position));
    }

    Origin originAt(int position) {
      return map.originOf(code.lineAt(position));
    }

    /** The same for an instruction and all of its copies. */
    String sourceAt(int position) {
      Origin origin = originAt(position);
      return origin == null
          ? className + ":" + code.lineAt(position) + kindAt(position)
          : origin.className + ":" + origin.line + kindAt(position);
    }

    /** The compiler marks an inline function's body with a variable, for debuggers. */
    boolean isInline() {
      MethodNode method = code.method;
      return method.localVariables != null
          && !method.name.endsWith("$$forInline")
          && method.localVariables.stream()
              .filter(each -> each.name.startsWith("$i$f$"))
              .filter(each -> originAt(Math.max(code.positionOf(each.start) - 1, 0)) == null)
              .anyMatch(each -> method.name.startsWith(each.name.substring("$i$f$".length())));
    }

    private String kindAt(int position) {
      AbstractInsnNode node = code.at(position);
      String callee = node instanceof MethodInsnNode ? ((MethodInsnNode) node).name : "";
      return " " + node.getOpcode() + " " + callee;
    }
  }

  /** Call it for each module in the build's order, with its main classes before its tests. */
  public void link(List<ClassWeaver> weavers) {
    List<Body> bodies = new ArrayList<>();
    for (ClassWeaver weaver : weavers) {
      if (new String(weaver.original, ISO_8859_1).contains("Lkotlin/Metadata;")) {
        ClassNode tree = ClassWeaver.parse(weaver.original);
        SourceMap map = new SourceMap(tree);
        projectClasses.add(tree.name);
        tree.methods.stream()
            .filter(method -> (method.access & Opcodes.ACC_SYNTHETIC) == 0)
            .forEach(method -> bodies.add(new Body(weaver, tree, map, method)));
      }
    }
    bodies.forEach(this::findLeaders);
    bodies.forEach(this::markInlinedMutants);
    bodies.forEach(this::addCopies);
  }

  private void findLeaders(Body body) {
    boolean isInline = body.isInline();
    if (!isInline && !body.className.matches(".*\\$\\d+")) {
      return;
    }
    for (WovenMutant mutant : body.weaver.mutantsOf(body.code.method)) {
      int position = firstPosition(body, mutant);
      if (isInline && Instructions.returns(body.code.at(position))) {
        // A copy has no return instruction that could be changed in the same way.
        mutant.inlining = "return";
      } else if (body.originAt(position) == null) {
        lead(body, mutant);
      }
    }
  }

  private void markInlinedMutants(Body body) {
    for (WovenMutant mutant : body.weaver.mutantsOf(body.code.method)) {
      int position = firstPosition(body, mutant);
      Origin origin = body.originAt(position);
      if (origin == null) {
        continue;
      }
      if (!projectClasses.contains(origin.className)) {
        mutant.inlining = "library";
      } else if (hasLeader(body, position, mutant)) {
        mutant.inlining = "copy";
      } else {
        // PIT does not mutate a function with reified types, so its first copy stands for it.
        mutant.line = origin.line;
        mutant.sourceFile = origin.file;
        mutant.sourceClass = origin.className.replace('/', '.');
        lead(body, mutant);
      }
    }
  }

  private void addCopies(Body body) {
    MethodNode method = body.code.method;
    Location location =
        new Location(ClassName.fromString(body.className), method.name, method.desc);
    for (List<Integer> alike : body.alike.values()) {
      if (body.originAt(alike.get(0)) == null) {
        continue;
      }
      for (Leader leader : leaders.getOrDefault(body.sourceAt(alike.get(0)), List.of())) {
        MutationIdentifier own = leader.mutant.details.getId();
        for (int position : leader.positionsIn(alike)) {
          int index = body.code.indexOfPosition(position);
          MutationIdentifier id = new MutationIdentifier(location, index, own.getMutator());
          if (!own.matches(id)) {
            MutationDetails details = new MutationDetails(id, "", "", 0, 0);
            body.weaver.addCopy(new WovenMutant(details, leader.mutant.number));
          }
        }
      }
    }
  }

  private boolean hasLeader(Body body, int position, WovenMutant mutant) {
    return leaders.getOrDefault(body.sourceAt(position), List.of()).stream()
        .filter(leader -> leader.mutant.details.getMutator().equals(mutant.details.getMutator()))
        .anyMatch(leader -> leader.positionsIn(body.alikeOf(position)).contains(position));
  }

  private void lead(Body body, WovenMutant mutant) {
    for (int index : mutant.details.getId().getIndexes()) {
      int position = body.code.positionOfIndex(index);
      leaders
          .computeIfAbsent(body.sourceAt(position), unused -> new ArrayList<>())
          .add(new Leader(mutant, body.alikeOf(position), position));
    }
  }

  private static int firstPosition(Body body, WovenMutant mutant) {
    return body.code.positionOfIndex(mutant.details.getId().getFirstIndex());
  }
}
