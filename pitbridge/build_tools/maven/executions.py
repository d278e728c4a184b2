"""An execution of Surefire or Failsafe, and what it told its JVMs, as TestExecutions.java writes them."""

from typing import Any

from msgspec import Struct


class Fork(Struct, rename="camel"):
    booter: dict[str, str]
    system_properties: dict[str, str]
    # The lines of the argument file, if the tests run on the module path.
    module_arguments: list[str]
    working_folder: str

    @property
    def provider(self) -> str:
        return self.booter["providerConfiguration"]

    def numbered(self, prefix: str) -> list[str]:
        count = sum(name.removeprefix(prefix).isdigit() for name in self.booter)
        return [self.booter[f"{prefix}{number}"] for number in range(count)]

    def items(self, name: str) -> list[str]:
        return [item.strip() for item in self.booter.get(name, "").split(",") if item.strip()]


class Execution(Struct):
    # "surefire" or "failsafe".
    plugin: str
    parameters: dict[str, Any]
    # The parameters that the pom names.
    configured: list[str]
    forks: list[Fork]

    @property
    def test_folder(self) -> str:
        return str(self.parameters["testClassesDirectory"])

    @property
    def is_inside_maven(self) -> bool:
        return self.parameters.get("forkCount") == "0" or self.parameters.get("forkMode") in ("never", "none")

    @property
    def forks_for_each_class(self) -> bool:
        is_never_reused = str(self.parameters.get("reuseForks")).lower() == "false"
        return not self.is_inside_maven and (
            is_never_reused or self.parameters.get("forkMode") in ("always", "pertest")
        )
