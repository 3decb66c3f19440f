"""Rule strings, and the boolean circuits that they stand for."""
