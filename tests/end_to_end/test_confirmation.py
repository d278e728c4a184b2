"""Verdicts that only a run under the build's conditions gets right, and mutants that disturb each other in a pool."""

from support.builds import write
from support.command import reduce_all
from support.shared_build import SharedBuild
from support.subjects import by_method, doubling, subject

build = SharedBuild("confirmation", jobs=2)
KILLED, SURVIVED = "KILLED", "SURVIVED"


@build.module()
def test_what_the_original_left_in_a_library_hides_no_kill(project):
    subject(
        project,
        doubling("level", "unchecked"),
        ATest="""class ATest { static final Map<Object, Object> STORE = javax.swing.UIManager.getDefaults();
            @Test void stores() { STORE.put("level " + Subject.level(4), 1); Subject.unchecked(4); } }""",
        BTest="""class BTest { @Test void reads() { assertEquals(1, javax.swing.UIManager.get("level 8")); } }""",
    )

    assert by_method((yield)) == {"level": KILLED, "unchecked": SURVIVED}


@build.module()
def test_file_that_the_original_left_hides_no_kill(project):
    subject(
        project,
        doubling("page", "unchecked"),
        ATest="""class ATest { @Test void writes() throws Exception {
            if (Subject.page(4) == 8) { Files.writeString(Path.of("target/page"), "text"); }
            assertTrue(Files.exists(Path.of("target/page"))); Subject.unchecked(4); } }""",
    )

    assert by_method((yield)) == {"page": KILLED, "unchecked": SURVIVED}


@build.module()
def test_classes_that_get_a_jvm_each_share_nothing(project):
    subject(
        project,
        doubling("left", "checked") + "static int kept;",
        surefire="<reuseForks>false</reuseForks>",
        ATest="class ATest { @Test void leaves() { Subject.kept = Subject.left(4); } }",
        BTest="""class BTest { @Test void findsNothing() {
            assertEquals(0, Subject.kept); assertEquals(8, Subject.checked(4)); } }""",
    )

    assert by_method((yield)) == {"left": SURVIVED, "checked": KILLED}


@build.module()
def test_code_that_only_a_launcher_listener_runs_is_judged(project):
    subject(
        project,
        doubling("opened") + "static int kept;",
        libraries=["org.junit.platform:junit-platform-launcher:1.13.1"],
        Opening="""import org.junit.platform.launcher.*; public class Opening implements LauncherSessionListener {
            public void launcherSessionOpened(LauncherSession session) { Subject.kept = Subject.opened(4); } }""",
        ATest="class ATest { @Test void checks() { assertEquals(8, Subject.kept); } }",
    )
    services = project / "src/test/resources/META-INF/services"
    write(services / "org.junit.platform.launcher.LauncherSessionListener", "sample.Opening")

    assert by_method((yield)) == {"opened": KILLED}


@build.module()
def test_default_that_a_later_class_leaves_kills_nothing(project):
    subject(
        project,
        doubling("hours", "checked"),
        ATest="""class ATest { @Test void runs() { assertEquals(8, Subject.checked(4));
            assertTrue(Subject.hours(4) == 8 || !TimeZone.getDefault().getID().equals("GMT+11:11")); } }""",
        BTest="""class BTest { @Test void moves() { TimeZone.setDefault(TimeZone.getTimeZone("GMT+11:11")); } }""",
    )

    assert by_method((yield)) == {"hours": SURVIVED, "checked": KILLED}


@build.module()
def test_stack_is_the_builds_and_a_test_that_needs_that_troubles_no_other(project):
    code = """static int depth(int n) { return n * 2; }
        static int down(int left) { return left == 0 ? 0 : Math.max(down(--left), 0); }"""
    subject(
        project,
        code + doubling("checked"),
        surefire="<argLine>-Xss512k -Xint</argLine>",
        ATest="""class ATest {
            @Test void overflows() { assertThrows(StackOverflowError.class, () -> Subject.down(Subject.depth(5000))); }
            @Test void checks() { assertEquals(8, Subject.checked(4)); } }""",
    )

    outcome = yield

    assert (outcome.summary["executor"], by_method(outcome)) == ("warm", {"depth": KILLED, "checked": KILLED})


@build.module()
def test_survivors_that_fail_only_together_both_survive(project):
    subject(
        project,
        doubling("first", "second"),
        ATest='class ATest { @Test void a() { System.setProperty("first", "" + Subject.first(4)); } }',
        BTest="""class BTest { @Test void b() {
            assertTrue(Subject.second(4) == 8 || "8".equals(System.getProperty("first", "8"))); } }""",
    )

    assert by_method((yield)) == {"first": SURVIVED, "second": SURVIVED}


@build.module()
def test_kills_that_cancel_each_other_are_both_found(project):
    subject(
        project,
        doubling("first", "second"),
        ATest="""class ATest { @Test void a() {
            javax.swing.UIManager.put("alike", Subject.first(4) == Subject.second(4)); } }""",
        BTest="""class BTest { @Test void b() { assertEquals(true, javax.swing.UIManager.get("alike")); } }""",
    )

    assert by_method((yield)) == {"first": KILLED, "second": KILLED}


def test_renamed_parameter_voids_a_kill_that_read_its_name(project):
    subject(
        project,
        "static int twice(int n) { return n * 2; } static void named(int strict) {}",
        ATest="""class ATest { @Test void checks() throws Exception { int found = Subject.twice(4);
            String name = Subject.class.getDeclaredMethod("named", int.class).getParameters()[0].getName();
            assertTrue(found == 8 || !name.equals("strict")); } }""",
    )
    write(project / ".mvn/maven.config", "-Dmaven.compiler.parameters=true")
    assert by_method(reduce_all(project)) == {"twice": KILLED}
    source = project / "src/main/java/sample/Subject.java"
    source.write_text(source.read_text().replace("strict", "lenient"))

    assert by_method(reduce_all(project)) == {"twice": SURVIVED}
