"""Shows a ranking: in the terminal, as JSON and as a page."""
