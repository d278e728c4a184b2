"""What any command needs from the machine: child processes, threads, the clock, progress and errors."""
