"""Every parameter of Surefire and Failsafe, from 2.12 to 3.7, and what pitbridge does about it."""

from pitbridge.build_tools.unhonoured import NO_SECOND_TRY, Consequence, Parameters

_ON_CLASS_PATH = "pitbridge runs the tests in the system class loader."

PARAMETERS = Parameters(
    honoured="""additionalClasspathDependencies additionalClasspathElements argLine basedir classesDirectory
        classpathDependencyExcludes classpathDependencyScopeExclude dependenciesToScan enableAssertions
        environmentVariables excludeJUnit5Engines excludedGroups excludes excludesFile groups includeJUnit5Engines
        includes includesFile jdkToolchain junitArtifactName junitPlatformArtifactName jvm
        promoteUserPropertiesToSystemProperties properties reuseForks runOrder skip skipExec skipITs skipTests
        suiteXmlFiles
        systemProperties systemPropertiesFile systemPropertyVariables test testClassesDirectory testFailureIgnore
        testNGArtifactName testSourceDirectory useModulePath workingDirectory""",
    harmless="""consoleOutputReporter debugForkedProcess disableXmlReport enableOutErrElements enableProcessChecker
        enablePropertiesElement encoding failIfNoSpecifiedTests failIfNoSpecifiedTestsDeprecated failIfNoTests
        failOnFlakeCount forkNode forkedProcessExitTimeoutInSeconds forkedProcessTimeoutInSeconds parallel
        parallelOptimized parallelTestsTimeoutForcedInSeconds parallelTestsTimeoutInSeconds perCoreThreadCount
        printSummary redirectTestOutputToFile reportFormat reportNameSuffix reportTestTimestamp reportsDirectory
        runOrderRandomSeed runOrderStatisticsFileChecksum shutdown skipAfterFailureCount stackTraceFilterPrefixes
        stackTraceMaxFrames statelessTestsetInfoReporter statelessTestsetReporter summaryFile tempDir threadCount
        threadCountClasses threadCountMethods threadCountSuites trimStackTrace useFile useManifestOnlyJar
        useUnlimitedThreads""",
    noted={
        "forkMode": Consequence("pitbridge gives the tests a JVM.", ("once", "perthread", "always", "pertest")),
        "forkCount": Consequence("With 0, the build runs the tests inside Maven. pitbridge gives them a JVM.", ()),
        "rerunFailingTestsCount": Consequence(NO_SECOND_TRY),
        "excludedEnvironmentVariables": Consequence("Under pitbridge, the tests still see those variables."),
        "useSystemClassLoader": Consequence(_ON_CLASS_PATH, ("true",)),
        "childDelegation": Consequence(_ON_CLASS_PATH),
        "objectFactory": Consequence("pitbridge lets TestNG make the tests' objects."),
    },
)

# The entries of its `properties`. The JUnit Platform's provider is given all of them.
PROVIDER_PROPERTIES = Parameters(
    honoured="configurationParameters excludeTags excludegroups groups includeTags junit listener",
    harmless="""dataproviderthreadcount parallel reporter suitename suitethreadpoolsize surefire.testng.verbose
        testname threadcount usedefaultlisteners verbose""",
    noted={},
)
