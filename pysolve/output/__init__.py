"""Data becomes words and JSON here, and nowhere earlier. Nothing here prints."""
