"""The data that flows between the other packages."""
