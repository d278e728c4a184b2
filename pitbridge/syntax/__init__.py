"""Source files as syntax trees. This package alone starts the parsers, which are tree-sitter's."""
