"""Pattern files: `read` turns bytes into a Pattern and `write` turns it back; a file a format."""
