"""What a project has told PIT, through the plugin for Maven or the one for Gradle."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from pitbridge.build_tools.patterns import pit_globs
from pitbridge.build_tools.test_jvm import split_arguments
from pitbridge.build_tools.unhonoured import Consequence, Parameters
from pitbridge.model.build import Suite
from pitbridge.runtime.errors import UsageError
from pitbridge.runtime.java import PIT_VERSION

_MAVENS_NAMES = {"timeoutConstInMillis": "timeoutConstant", "jvmPath": "jvm"}
_GATES = {"mutationThreshold": "--fail-under", "testStrengthThreshold": "--fail-under-strength"}
PARAMETERS = Parameters(
    honoured="""additionalClasspathElements argLine avoidCallsTo classpathDependencyExcludes configDirectory
        detectInlinedCode environmentVariables excludedClasses excludedGroups excludedMethods excludedRunners
        excludedTestClasses extraFeatures features includedGroups includedTestMethods jvm jvmArgs maxSurviving
        mutationEngine mutationThreshold mutators pitestVersion pluginConfiguration projectBase skipFailingTests
        targetClasses targetTests testStrengthThreshold timeoutConstant timeoutFactor""",
    harmless="""addJUnitPlatformLauncher additionalSources additionalTestSources crossModule dryRun
        enableDefaultIncrementalAnalysis exportLineCoverage failWhenNoMutations fileExtensionsToFilter
        fullMutationMatrix historyInputFile historyInputLocation historyOutputFile historyOutputLocation inputCharset
        inputEncoding junit5PluginVersion mainProcessJvmArgs mutationUnitSize outputCharset outputEncoding outputFormats
        parseSurefireArgLine parseSurefireConfig reportAggregatorProperties reportDir reportsDirectory skip skipTests
        testPlugin threads thresholdPrecision timestampedReports useClasspathFile useClasspathJar useSlf4j verbose
        verbosity withHistory""",
    noted={
        "coverageThreshold": Consequence("pitbridge has no gate on line coverage."),
        "maxMutationsPerClass": Consequence("pitbridge takes all mutants of a class.", ("-1", "0")),
        "additionalMutableCodePaths": Consequence("pitbridge mutates only the main classes of each project."),
        "mainSourceSets": Consequence("pitbridge mutates only the source set main.", ("['main']",)),
        "testSourceSets": Consequence("To run their tests, name their tasks with --test-task.", ("['test']",)),
    },
)


class PitSettings:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = {_MAVENS_NAMES.get(name, name): value for name, value in values.items()}

    def notes(self) -> Iterator[str]:
        if (pinned := self._text("pitestVersion", PIT_VERSION)) != PIT_VERSION:
            yield f"The build names PIT {pinned}, but PIT {PIT_VERSION} runs, so mutants may differ."
        yield from PARAMETERS.notes("PIT", self._values, self._values)
        yield from self._notes_on_gates()

    def _notes_on_gates(self) -> Iterator[str]:
        for name, option in _GATES.items():
            if limit := self._number(name, 0):
                yield (
                    f"The build sets PIT's {name}, which pitbridge does not apply. Use {option} {limit:g}. "
                    "PIT rounds the score first, so it can pass up to half a point below that, and pitbridge does not."
                )
        if (most := self._number("maxSurviving", -1)) >= 0:
            yield f"The build sets PIT's maxSurviving, which pitbridge does not apply. Use --max-survivors {most:g}."

    def options(self, classes: list[str], class_path: list[str], folder: str) -> dict[str, Any]:
        """The fields of PitOptions.java. The defaults are those of pitest-maven, under both build tools."""
        lists = ("excludedClasses", "excludedMethods", "avoidCallsTo", "mutators", "excludedRunners")
        # A run of PIT takes these from its suite.
        of_suite = ("testClasses", "includedGroups", "excludedGroups", "includedTestMethods", "jvmArguments")
        return {
            **{name: self.items(name) for name in lists},
            **{name: [] for name in of_suite},
            "classPath": class_path,
            "codePaths": classes,
            "targetClasses": self.items("targetClasses") or ["*"],
            "features": self.items("features") + self.items("extraFeatures"),
            "mutationEngine": self._text("mutationEngine", "gregor"),
            "detectInlinedCode": self._text("detectInlinedCode", "true").lower() == "true",
            "pluginConfiguration": self._values.get("pluginConfiguration", {}),
            "projectBase": self._text("projectBase", folder),
            "configDir": self._text("configDirectory") or None,
            "timeoutConstant": round(self._number("timeoutConstant", 3000)),
            "timeoutFactor": self._number("timeoutFactor", 1.25),
        }

    def applied_to(self, suite: Suite) -> Suite:
        targeted = pit_globs(self.items("targetTests") or ["*"])
        excluded = pit_globs(self.items("excludedTestClasses"))
        return replace(
            suite,
            test_classes=[name for name in suite.test_classes if targeted(name) and not excluded(name)],
            java=self._text("jvm", suite.java),
            jvm_arguments=[*self.items("jvmArgs"), *split_arguments(self._text("argLine")), *suite.jvm_arguments],
            environment=suite.environment | self._values.get("environmentVariables", {}),
            included_groups=self.items("includedGroups") or suite.included_groups,
            excluded_groups=self.items("excludedGroups") + suite.excluded_groups,
            included_methods=self.items("includedTestMethods") or suite.included_methods,
            ignores_failures=self._text("skipFailingTests").lower() == "true" or suite.ignores_failures,
        )

    def items(self, name: str) -> list[str]:
        """Maven takes a list as elements, or as one text with commas."""
        value = self._values.get(name, [])
        return [text for item in (value.split(",") if isinstance(value, str) else value) if (text := str(item).strip())]

    def _text(self, name: str, default: str = "") -> str:
        return str(self._values.get(name, "")).strip() or default

    def _number(self, name: str, default: float) -> float:
        try:
            return float(self._text(name) or default)
        except ValueError as error:
            raise UsageError(f"the build gives PIT the {name} {self._text(name)!r}", "Make it a number.") from error
