"""Every file format that pitbridge reads back."""
