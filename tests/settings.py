from config.settings.scratch import *  # noqa: F403
