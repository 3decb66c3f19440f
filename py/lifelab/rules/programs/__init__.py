"""Programs as students bring them: pasted, in several files, or written for a window."""
