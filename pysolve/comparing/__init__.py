"""Compare engines with each other, and encodings with a reference, on given or random instances."""
