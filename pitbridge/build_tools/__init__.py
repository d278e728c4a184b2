"""Maven and Gradle. Other packages see a project only as a `Build`, whichever tool described it."""
