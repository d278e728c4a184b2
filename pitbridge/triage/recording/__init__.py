"""Records executions by running a project's tests on a worker that has the tracer."""
