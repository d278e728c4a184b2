"""How to call Maven, and how to read what it says about a project."""
