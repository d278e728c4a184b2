"""Tests that fail for reasons of their own kill nothing."""

import itertools
import socket

import pytest
from support.answering import statement_that_passes
from support.builds import PLURAL_TEST, RECTANGLE_TEST, add_to_test, write
from support.command import pitbridge, reduce_all
from support.samples import truth
from support.shared_build import SharedBuild

from pitbridge.store.export import require_export

on_three_workers = SharedBuild("three-workers", jobs=3)

FLAKY = """@Test public void failsEveryOtherTime() throws Exception {
    new Rectangle(3, 2).perimeter();
    new Rectangle(2, 2).isWide();
    %s
}"""
HOLDS_A_PORT = """@org.junit.After public void serve() throws Exception {
    try (java.net.ServerSocket server = new java.net.ServerSocket(%d, 1, java.net.InetAddress.getLoopbackAddress())) {
        Thread.sleep(20);
    }
}"""
SHARES_A_FILE = """@org.junit.After public void keepANote() throws Exception {
    java.nio.file.Path note = java.nio.file.Path.of("target/note");
    String text = java.util.UUID.randomUUID().toString();
    java.nio.file.Files.writeString(note, text);
    Thread.sleep(20);
    assertEquals(text, java.nio.file.Files.readString(note));
}"""

# It passes either way, so only keeping its runs apart prevents the note.
NOTES_A_CLASH = """@org.junit.After public void beAlone() throws Exception {
    java.io.File mark = new java.io.File("target/busy");
    if (!mark.createNewFile()) new java.io.File("target/clash").createNewFile();
    Thread.sleep(100);
    mark.delete();
}"""


def test_flaky_test_is_named_and_kills_nothing(project):
    with statement_that_passes(itertools.cycle([True, False])) as check:
        add_to_test(project, RECTANGLE_TEST, FLAKY % check)

        outcome = reduce_all(project)

    assert outcome.statuses == truth("no-trouble")
    assert outcome.summary["flaky_tests"] == [
        "sample.shapes.RectangleTest.failsEveryOtherTime(sample.shapes.RectangleTest)"
    ]


@on_three_workers.module()
def test_tests_that_share_a_port_kill_nothing_by_that(project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    for test in (RECTANGLE_TEST, PLURAL_TEST):
        add_to_test(project, test, HOLDS_A_PORT % port)

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@on_three_workers.module()
def test_tests_that_share_a_file_kill_nothing_by_that(project):
    for test in (RECTANGLE_TEST, PLURAL_TEST):
        add_to_test(project, test, SHARES_A_FILE)

    outcome = yield

    assert outcome.statuses == truth("no-trouble")


@pytest.mark.parametrize("executor", ["warm", pytest.param("pit", marks=pytest.mark.slow)])
def test_class_that_changes_a_file_never_runs_beside_itself(project, executor):
    add_to_test(project, RECTANGLE_TEST, NOTES_A_CLASH.replace("target/", f"{project.as_posix()}/target/"))

    outcome = pitbridge(project, "reduce", "--all", "--jobs", "3", "--executor", executor).succeeded()

    assert outcome.statuses == truth("no-trouble")
    assert not (project / "target/clash").exists()


def test_each_way_to_change_a_file_or_open_a_port_is_seen(project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    address = f"new InetSocketAddress(InetAddress.getLoopbackAddress(), {port})"
    claiming = [
        'new FileOutputStream("target/a").close()',
        'new RandomAccessFile("target/b", "rw").close()',
        'new File("target/c").delete()',
        'Files.writeString(Path.of("target/d"), "")',
        'Files.deleteIfExists(Path.of("target/e"))',
        'Files.copy(Path.of("pom.xml"), Path.of("target/f"), StandardCopyOption.REPLACE_EXISTING)',
        'FileChannel.open(Path.of("target/g"), StandardOpenOption.CREATE, StandardOpenOption.WRITE).close()',
        f"try (ServerSocket s = new ServerSocket()) {{ s.bind({address}); }}",
        f"ServerSocketChannel.open().bind({address}).close()",
    ]
    harmless = [
        'Files.readString(Path.of("pom.xml")); new RandomAccessFile("pom.xml", "r").close()',
        'Files.delete(Files.writeString(Files.createTempFile("a", "b"), ""))',
        "new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close()",
    ]
    imports = "".join(f"import java.{name}.*; " for name in ("io", "net", "nio.channels", "nio.file"))
    for number, statement in enumerate(claiming + harmless):
        body = f"@org.junit.Test public void runs() throws Exception {{ {statement}; }}"
        write(
            project / f"src/test/java/sample/A{number}Test.java",
            f"package sample; {imports} public class A{number}Test {{ {body} }}",
        )

    changes = claiming[0]
    uses = {"changes": changes, "looks": 'new File("target/a").exists()', "lists": 'new File("target").list()'}
    classes = {
        "MixedTest": {f"@org.junit.Test public void {name}": each for name, each in uses.items()},
        "PreparedTest": {"@org.junit.BeforeClass public static void prepares": changes},
        "ServingTest": {"@org.junit.Test public void serves": claiming[-1]},
    }
    for name, methods in classes.items():
        methods["@org.junit.Test public void minds"] = harmless[0]
        body = "".join(f"{head}() throws Exception {{ {statement}; }}" for head, statement in methods.items())
        write(project / f"src/test/java/more/{name}.java", f"package more; {imports} public class {name} {{ {body} }}")

    outcome = pitbridge(project, "export", "--jobs", "1").succeeded()

    coverage = require_export(outcome.out, project).coverage
    claimants = {*(f"sample.A{n}Test" for n in range(len(claiming))), *(f"more.{name}" for name in classes)}
    assert {run.test_class for run in coverage.runs if run.resources} == claimants
    unlocked = (test for number, test in enumerate(coverage.tests) if not coverage.resources_of([number]))
    assert [test.name for test in unlocked if test.test_class in claimants] == ["minds(more.MixedTest)"]
