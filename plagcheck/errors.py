class Refused(Exception):
    """An action that cannot be done as asked. The message is for the user, and nothing was changed."""
