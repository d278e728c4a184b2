"""Names and figures as people read them."""
