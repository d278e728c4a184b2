"""Wrappers, toolchains, offline mode and old targets."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.builds import RECTANGLE_TEST, add_plugin, add_to_test, write
from support.command import pitbridge, reduce_all
from support.samples import replace_in, truth

pytestmark = pytest.mark.skipif(os.name != "posix", reason="writes shell scripts and symbolic links")

DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"
TOOLCHAIN_PLUGIN = """<artifactId>maven-toolchains-plugin</artifactId><version>3.2.0</version>
  <executions><execution><goals><goal>toolchain</goal></goals></execution></executions>
  <configuration><toolchains><jdk><vendor>marked</vendor></jdk></toolchains></configuration>"""


def test_wrapper_is_preferred_even_without_the_right_to_execute_it(project):
    write(project / "mvnw", 'touch wrapper-ran\nexec mvn "$@"\n')

    assert reduce_all(project).statuses == truth("no-trouble")
    assert (project / "wrapper-ran").exists()


def test_wrapper_that_cannot_fetch_maven_gives_way_to_the_installed_one(project):
    write(project / "mvnw", 'echo "wget: Failed to fetch the distribution" >&2\nexit 1\n')

    outcome = reduce_all(project)

    assert outcome.statuses == truth("no-trouble")
    assert "mvnw could not start Maven" in outcome.output


def test_wrapper_may_pin_a_maven_that_is_older_than_java_11s_class_files(project, tmp_path):
    artifact = ["-Dartifact=org.apache.maven:apache-maven:3.6.1:zip:bin", f"-DoutputDirectory={tmp_path}"]
    subprocess.run(["mvn", "-B", "-q", f"{DEPENDENCY_PLUGIN}:unpack", *artifact], cwd=project, check=True)
    write(project / "mvnw", f'exec sh "{tmp_path}/apache-maven-3.6.1/bin/mvn" "$@"\n')
    replace_in(project / "pom.xml", "3.14.0", "3.8.1")
    replace_in(project / "pom.xml", "3.5.3", "2.22.2")

    outcome = reduce_all(project, "--audit", "1")

    assert outcome.statuses == truth("no-trouble")
    assert "0 of 1 verdict" in outcome.output
    assert "installed one" not in outcome.output


def test_build_that_describes_no_module_is_refused(project):
    pitbridge(project, "reduce", "--", "--version").assert_refused(3, "without describing any module")


def test_tests_run_on_the_toolchain_of_a_project_that_targets_java_8(project, tmp_path):
    real = Path(shutil.which("javac")).resolve().parent
    for tool, flag in (("java", "-Dtoolchain=marked"), ("javac", "")):
        write(tmp_path / "jdk/bin" / tool, f'#!/bin/sh\nexec "{real / tool}" {flag} "$@"\n')
        (tmp_path / "jdk/bin" / tool).chmod(0o755)
    jdk = (
        f"<provides><vendor>marked</vendor></provides><configuration><jdkHome>{tmp_path}/jdk</jdkHome></configuration>"
    )
    write(tmp_path / "toolchains.xml", f"<toolchains><toolchain><type>jdk</type>{jdk}</toolchain></toolchains>")
    add_plugin(project, TOOLCHAIN_PLUGIN)
    replace_in(project / "pom.xml", ">17<", ">8<")
    add_to_test(
        project, RECTANGLE_TEST, '@Test public void jdk() { assertEquals("marked", System.getProperty("toolchain")); }'
    )

    outcome = reduce_all(project, "--", "--toolchains", tmp_path / "toolchains.xml")

    # Joining strings compiles differently for Java 8, which moves the indexes.
    assert sorted(outcome.statuses.values()) == sorted(truth("no-trouble").values())


def test_offline_build_without_the_artifacts_says_so(project, tmp_path):
    write(tmp_path / "settings.xml", f"<settings><localRepository>{tmp_path}/empty</localRepository></settings>")

    pitbridge(project, "reduce", "--", "-o", "-s", tmp_path / "settings.xml").assert_refused(
        3, "offline", "once online"
    )


def test_java_8_is_refused_by_name(project, tmp_path):
    write(tmp_path / "jdk/release", 'JAVA_VERSION="1.8.0_452"\n')
    write(tmp_path / "jdk/bin/java", "#!/bin/sh\n")
    (tmp_path / "jdk/bin/java").chmod(0o755)

    outcome = pitbridge(project, "reduce", environment={"JAVA_HOME": str(tmp_path / "jdk")})

    outcome.assert_refused(2, "Java 8", "JAVA_HOME")
