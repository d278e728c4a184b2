package pitbridge.pit.weaving;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.pitbridge.Initialisers;
import java.pitbridge.LoopGuard;
import java.pitbridge.Recorder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.pitest.classinfo.ClassName;
import org.pitest.mutationtest.EngineArguments;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.MutationEngine;
import org.pitest.mutationtest.engine.gregor.config.GregorEngineFactory;

class ClassWeaverTest {
  private static final String ARITHMETIC = Examples.Arithmetic.class.getName();
  private static final MutationEngine ENGINE =
      new GregorEngineFactory()
          .createEngine(EngineArguments.arguments().withMutators(List.of("ALL")));

  private final ClassWeaver.Numbers numbers = new ClassWeaver.Numbers();
  private final Map<String, byte[]> woven = new HashMap<>();
  private ProjectClasses classes;

  @BeforeEach
  void open() throws IOException {
    classes = new ProjectClasses(List.of("target/test-classes"));
    Recorder.begin(Recorder.NO_MUTANT, false);
  }

  @AfterEach
  void close() throws IOException {
    LoopGuard.disarm();
    classes.close();
  }

  @Test
  void eachSwitchBehavesAsPitsOwnClass() throws ReflectiveOperationException {
    List<WovenMutant> mutants = weave(ARITHMETIC, true).mutants;
    assertEquals(answers(Map.of()), answers(woven));

    for (WovenMutant mutant : mutants) {
      byte[] pits = ENGINE.createMutator(classes).getMutation(mutant.details.getId()).getBytes();
      Recorder.begin(mutant.number, false);
      assertTrue(mutant.isWoven, mutant.details.toString());
      assertEquals(answers(Map.of(ARITHMETIC, pits)), answers(woven), mutant.details.toString());
    }
    assertTrue(mutants.size() > 50);
  }

  @Test
  void initialiserReportsTheMutantsThatRunInsideIt() throws ReflectiveOperationException {
    List<WovenMutant> mutants = weave(ARITHMETIC, true).mutants;
    Recorder.begin(Recorder.NO_MUTANT, true);
    Initialisers.drain();

    answers(woven);

    TreeSet<String> methods = new TreeSet<>();
    Initialisers.drain().get(0).infectedBy.stream()
        .forEach(number -> methods.add(mutants.get(number).details.getMethod()));
    assertEquals("[<clinit>, scaled]", methods.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "stuck, 1, STUCK",
    "counting, 2000000, RUNNING",
    "manyShortRuns, 2000, RUNNING",
    "countingInACall, 2000000, RUNNING"
  })
  void onlyALoopThatGetsNowhereIsEnded(String method, int limit, LoopGuard.State expected)
      throws ReflectiveOperationException {
    weave(Examples.Loops.class.getName(), false);
    weave(Examples.Range.class.getName(), true);
    LoopGuard.Limit[] soon = {new LoopGuard.Limit(100, 0)};
    LoopGuard.arm(soon, new LoopGuard.Limit[0], () -> true);

    call(load(Examples.Loops.class.getName(), woven), method, limit);

    assertEquals(expected, LoopGuard.state());
  }

  @Test
  void strayLabelDoesNotMoveTheMutants(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("Stray.class"), classWithStrayLabel());
    classes.close();
    classes = new ProjectClasses(List.of(folder.toString()));

    List<WovenMutant> mutants = weave("Stray", true).mutants;

    assertTrue(mutants.size() > 1);
    assertTrue(mutants.stream().allMatch(mutant -> mutant.isWoven));
  }

  /** Its frames hold the bytes 8, 0 and 2, which ASM takes for a mention of the NEW at offset 2. */
  private static byte[] classWithStrayLabel() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, "Stray", null, "java/lang/Object", null);
    MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "of", "(I)I", null, null);
    assertEquals(8, writer.newClass("java/lang/String"));
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitVarInsn(Opcodes.ASTORE, 1);
    code.visitTypeInsn(Opcodes.NEW, "java/lang/Object");
    code.visitInsn(Opcodes.POP);
    code.visitLdcInsn("moves the pool of a class with only this method");
    code.visitInsn(Opcodes.POP);
    code.visitFrame(Opcodes.F_APPEND, 1, new Object[] {"java/lang/String"}, 0, null);
    for (int distance : new int[] {1, 3}) {
      IntStream.range(0, distance).forEach(each -> code.visitInsn(Opcodes.NOP));
      code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    }
    code.visitVarInsn(Opcodes.ILOAD, 0);
    code.visitInsn(Opcodes.INEG);
    code.visitInsn(Opcodes.IRETURN);
    code.visitMaxs(1, 2);
    return writer.toByteArray();
  }

  @Test
  void methodWithManyBranchesAndVariablesIsWoven(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("Parser.class"), classWithLargeFrames());
    classes.close();
    classes = new ProjectClasses(List.of(folder.toString()));

    WovenClass parser = weave("Parser", true);

    assertTrue(parser.mutants.size() > 100);
    assertTrue(parser.mutants.stream().allMatch(mutant -> mutant.isWoven));
  }

  /** Its frames cost a step for each variable, block and handler, as a generated parser's do. */
  private static byte[] classWithLargeFrames() {
    int variables = 4000;
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, "Parser", null, "java/lang/Object", null);
    MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "of", "(I)V", null, null);
    Label start = new Label();
    Label handler = new Label();
    IntStream.range(0, 40).forEach(each -> code.visitTryCatchBlock(start, handler, handler, null));
    code.visitLabel(start);
    for (int branch = 0; branch < 60; branch++) {
      Label next = new Label();
      code.visitVarInsn(Opcodes.ILOAD, 0);
      code.visitJumpInsn(Opcodes.IFEQ, next);
      code.visitVarInsn(Opcodes.ILOAD, 0);
      code.visitVarInsn(Opcodes.ISTORE, variables - 1);
      code.visitLabel(next);
    }
    code.visitInsn(Opcodes.RETURN);
    code.visitLabel(handler);
    code.visitInsn(Opcodes.ATHROW);
    code.visitMaxs(1, variables);
    return writer.toByteArray();
  }

  private WovenClass weave(String name, boolean withMutants) {
    List<MutationDetails> mutants =
        withMutants
            ? ENGINE.createMutator(classes).findMutations(ClassName.fromString(name))
            : List.of();
    ClassRecord record = ClassRecord.of(classes.getBytes(name).orElseThrow(), false).orElseThrow();
    WovenClass result = new ClassWeaver(record, mutants, numbers, classes).weave(() -> ENGINE);
    woven.put(name, result.bytes);
    return result;
  }

  private List<String> answers(Map<String, byte[]> replaced) throws ReflectiveOperationException {
    Class<?> type = load(ARITHMETIC, replaced);
    List<String> answers = new ArrayList<>();
    for (int x = -1; x < 9; x++) {
      answers.add(call(type, "of", x));
    }
    return answers;
  }

  private static String call(Class<?> type, String method, int argument)
      throws ReflectiveOperationException {
    try {
      return String.valueOf(type.getMethod(method, int.class).invoke(null, argument));
    } catch (InvocationTargetException thrown) {
      return thrown.getCause().getClass().getName();
    }
  }

  private Class<?> load(String name, Map<String, byte[]> replaced) throws ClassNotFoundException {
    return new ClassLoader(null) {
      @Override
      protected Class<?> findClass(String wanted) {
        byte[] bytes = replaced.getOrDefault(wanted, classes.getBytes(wanted).orElseThrow());
        return defineClass(wanted, bytes, 0, bytes.length);
      }
    }.loadClass(name);
  }
}
