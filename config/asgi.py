import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings.site")
pages = get_asgi_application()

# These import models, which need Django to be set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from accounts.languages import in_the_sockets_language  # noqa: E402
from config.body_limit import with_body_limit  # noqa: E402
from config.sockets import socket_routes  # noqa: E402
from realtime.hub import lifespan  # noqa: E402
from tables.live.time_feed import start_heartbeat  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": with_body_limit(pages),
        "websocket": CookieMiddleware(in_the_sockets_language(URLRouter(socket_routes))),
        "lifespan": lifespan(on_start=start_heartbeat),
    }
)
