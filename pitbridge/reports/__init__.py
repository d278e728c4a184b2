"""What a run tells people and other tools: one module for each format."""
