"""Starts a test JVM, and opens the private connection to it."""

import secrets
import shutil
import socket
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pitbridge.model.build import Suite
from pitbridge.runtime.java import QUICK_COMPILER, properties_file
from pitbridge.runtime.processes import Children

START_SECONDS = 120
_LOOK_SECONDS = 0.05
# A compiler directive, as in JEP 165. The JVM then uses its quick compiler for all that it has yet to compile.
_WITHOUT_OPTIMISER = '[{match: "*.*", c2: {Exclude: true}}]'


class TestJvm:
    def __init__(
        self, children: Children, suite: Suite, arguments: Sequence[str], log: Path, is_spare: bool = False
    ) -> None:
        self.children, self.log = children, log
        self._java, self._optimises = suite.java, QUICK_COMPILER not in arguments
        # Other users can reach a port, but cannot read our child's environment.
        self._secret = secrets.token_hex(16)
        self._server = socket.create_server(("127.0.0.1", 0))
        command = [suite.java, *arguments, "pitbridge.worker.Worker", str(self._server.getsockname()[1])]
        if is_spare:
            command.append(str(properties_file(log.with_suffix(".properties"), suite.system_properties)))
        environment = suite.environment | {"PITBRIDGE_SECRET": self._secret}
        self.process = children.start(command, Path(suite.working_folder), log, environment)

    def connect(self) -> socket.socket | None:
        secret = self._secret.encode()
        with self._server as server:
            server.settimeout(_LOOK_SECONDS)
            for _ in range(round(START_SECONDS / _LOOK_SECONDS)):
                if self.process.poll() is not None:
                    break
                with suppress(TimeoutError):
                    connection, _ = server.accept()
                    connection.settimeout(5)
                    with suppress(OSError), connection.makefile("rb") as greeting:
                        if secrets.compare_digest(greeting.read(len(secret)), secret):
                            return connection
                    connection.close()
        return None

    def stop_optimising(self) -> None:
        """Where all cores are busy, the optimising compiler takes its time from the tests. This does not wait."""
        if self._optimises and (jcmd := shutil.which("jcmd", path=Path(self._java).resolve().parent)):
            self._optimises = False
            (directives := self.log.with_suffix(".directives")).write_text(_WITHOUT_OPTIMISER, encoding="ascii")
            command = [jcmd, str(self.process.pid), "Compiler.directives_add", f'"{directives}"']
            self.children.start(command, self.log.parent, self.log.with_suffix(".jcmd"))

    def end(self) -> None:
        self.children.end(self.process)
        self._server.close()
