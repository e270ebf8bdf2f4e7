"""How the apps that build on a tournament's result have a say in it."""

from django.dispatch import Signal

reopening = Signal()
"""The ending of ``tournament``, which is locked, is being undone. Raise ``Refused`` to stop it."""
