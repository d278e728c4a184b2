"""How to call Gradle, and how to read what it says about a project."""
