"""The two toolkits that scripts import by habit."""

__all__: list[str] = []
