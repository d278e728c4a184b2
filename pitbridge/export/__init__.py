"""From a project to its mutants, their covering tests, and how to start its test JVMs."""
