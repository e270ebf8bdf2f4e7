import socket
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Far more than anything takes: it only turns a hang into a failure.
PATIENCE_SECONDS = 90


def wait_until(condition: Callable[[], T], what: str = "") -> T:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"Gave up waiting for {what or condition}")
        time.sleep(0.05)
    return result


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
