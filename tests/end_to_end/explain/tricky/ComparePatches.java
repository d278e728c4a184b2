import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Given the compiled classes, and a folder for each mutant with its `patched/Tricky.java` and PIT's own class under
 * `mutant/`: prints the folder's name and whether the two behave alike on a grid of inputs.
 */
public class ComparePatches {
    public static void main(String[] arguments) throws Exception {
        Path classes = Path.of(arguments[0]);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
        for (Path folder : Files.list(Path.of(arguments[1])).toList()) {
            Path patched = folder.resolve("patched");
            var options = List.of("-proc:none", "-nowarn", "-cp", classes.toString(), "-d", patched.toString());
            var source = files.getJavaFileObjects(patched.resolve("Tricky.java"));
            boolean compiles = compiler.getTask(null, files, null, options, null, source).call();
            boolean alike = compiles && behaviour(patched, classes).equals(behaviour(folder.resolve("mutant"), classes));
            System.out.println(folder.getFileName() + " " + (alike ? "alike" : compiles ? "differs" : "broken"));
        }
    }

    private static List<String> behaviour(Path first, Path classes) throws Exception {
        List<String> seen = new ArrayList<>();
        try (var loader = new URLClassLoader(new URL[] {first.toUri().toURL(), classes.toUri().toURL()}, null)) {
            var log = (StringBuilder) loader.loadClass("sample.Log").getField("TEXT").get(null);
            for (Method method : loader.loadClass("sample.Tricky").getDeclaredMethods()) {
                for (int input = 0; input < 36 && Modifier.isPublic(method.getModifiers()); input++) {
                    log.setLength(0);
                    Object outcome;
                    try {
                        outcome = method.invoke(null, input / 6 - 2, input % 6 - 2);
                    } catch (InvocationTargetException thrown) {
                        outcome = thrown.getCause().getClass();
                    }
                    seen.add(method.getName() + input + " " + outcome + " " + log);
                }
            }
        }
        Collections.sort(seen);
        return seen;
    }
}
