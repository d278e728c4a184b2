"""Tests that fail for reasons of their own kill nothing."""

import socket

from support_builds import PLURAL_TEST, RECTANGLE_TEST, add_to_test
from support_command import pitbridge, reduce_all
from support_samples import truth

# It counts its runs in a file, so that it is flaky in the same way every time.
FLAKY = """@Test public void failsEveryOtherTime() throws Exception {
    new Rectangle(3, 2).perimeter();
    new Rectangle(2, 2).isWide();
    java.io.File passedLastTime = new java.io.File("target/passed");
    assertFalse(passedLastTime.delete());
    passedLastTime.createNewFile();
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


def test_flaky_test_is_named_and_kills_nothing(project):
    add_to_test(project, RECTANGLE_TEST, FLAKY)

    outcome = reduce_all(project)

    assert outcome.statuses == truth("no-trouble")
    assert outcome.summary["flaky_tests"] == [
        "sample.shapes.RectangleTest.failsEveryOtherTime(sample.shapes.RectangleTest)"
    ]


def test_tests_that_share_a_port_kill_nothing_by_that(project):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    for test in (RECTANGLE_TEST, PLURAL_TEST):
        add_to_test(project, test, HOLDS_A_PORT % port)

    assert pitbridge(project, "reduce", "--all", "--jobs", "3").succeeded().statuses == truth("no-trouble")


def test_tests_that_share_a_file_kill_nothing_by_that(project):
    for test in (RECTANGLE_TEST, PLURAL_TEST):
        add_to_test(project, test, SHARES_A_FILE)

    assert pitbridge(project, "reduce", "--all", "--jobs", "3").succeeded().statuses == truth("no-trouble")
