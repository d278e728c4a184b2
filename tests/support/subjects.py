"""Projects of one class, `Subject`, and a few Jupiter tests."""

from support.builds import configure_surefire, mutate_only, use_dependencies, write

IMPORTS = """package sample; import java.util.*; import java.nio.file.*; import org.junit.jupiter.api.*;
    import org.junit.jupiter.api.extension.*;
    import static org.junit.jupiter.api.Assertions.*; import static org.junit.jupiter.api.Assumptions.*;"""


def subject(project, code, surefire="", libraries=(), **tests):
    """Only the arithmetic in `code` is mutated. The test classes run in the order of their names."""
    for test in (project / "src/test").rglob("*.java"):
        test.unlink()
    use_dependencies(project, "org.junit.jupiter:junit-jupiter:5.13.1", *libraries)
    configure_surefire(project, f"<configuration><runOrder>alphabetical</runOrder>{surefire}</configuration>")
    mutate_only(project, "sample.Subject", "MATH")
    write(
        project / "src/main/java/sample/Subject.java", f"package sample; import java.util.*; class Subject {{{code}}}"
    )
    for name, text in tests.items():
        write(project / f"src/test/java/sample/{name}.java", IMPORTS + text)


def doubling(*methods):
    """Each has one mutant, which halves."""
    return "".join(f"static int {name}(int n) {{ return n * 2; }}\n" for name in methods)


def by_method(outcome, column="status"):
    return {row["method"]: row[column] for row in outcome.results}
