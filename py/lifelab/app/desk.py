"""What one worker keeps between commands."""


class Desk:
    """The state that every command is handed."""
