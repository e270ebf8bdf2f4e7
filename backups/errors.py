from django.core.management import CommandError


class BackupError(CommandError):
    """Its words are for the host, and a command prints them as they are."""


def cause_of(error: Exception) -> str:
    """A database's further lines may quote a row."""
    return getattr(error, "strerror", None) or str(error).partition("\n")[0]
