"""A real site in every way but one: it deals again the moment that a hand ends."""

from config.settings.site import *  # noqa: F403

RESTS_BETWEEN_HANDS = False
