import os

import django
from django.core.management import call_command


def use_scratch_database() -> None:
    """Call before importing any model."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings.scratch"
    django.setup()
    call_command("migrate", verbosity=0)
