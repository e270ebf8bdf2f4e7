import signal
import socket
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from accounts import addresses
from accounts.management.site_command import sole_use_of_data_folder
from accounts.services.players import first_account_path
from backups.upgrading import upgrade
from config import server
from config.embedded import celery_threads


class Command(BaseCommand):
    help = "Run the site. Example: kareta serve --host 0.0.0.0 --port 8000"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets in other devices (default: %(default)s)",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        web = server.web_server()
        # uvicorn raises a signal again once it has stopped, which must not cut our clean-up short.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, web.handle_exit)
        with ExitStack() as running:
            if not settings.REDIS_URL:
                running.enter_context(sole_use_of_data_folder())
            listener = running.enter_context(_listen(host, port))
            upgrade()
            if not settings.REDIS_URL:
                running.enter_context(celery_threads())
            addresses.remember(server.address_of(listener))
            self._greet()
            connection.close()
            server.tune_interpreter()
            web.run(sockets=[listener])

    def _greet(self) -> None:
        address = addresses.site_url()
        if path := first_account_path():
            self.stdout.write("Kareta is running. Open this link to make the first account:")
            self.stdout.write(f"\n    {address}{path}\n\n")
        else:
            self.stdout.write(f"Kareta is running at {address}/")
        if addresses.is_loopback(address):
            self.stdout.write("Only this computer can reach it. To let phones on your network in,")
            self.stdout.write("start it with: serve --host 0.0.0.0")
        self.stdout.write(f"Its data is in {settings.DATA_FOLDER}. Ctrl-C stops it.")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return server.listen(host, port)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from None
