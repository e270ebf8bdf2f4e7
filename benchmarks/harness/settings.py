"""A real site, except that it deals again the moment a hand ends, and takes no daily backup."""

from config.settings.site import *  # noqa: F403

RESTS_BETWEEN_HANDS = False
DAILY_BACKUPS = 0
