"""The web server."""

import gc
import ipaddress
import socket
import sys

import ifaddr
import uvicorn

# Frames past this close the socket; the consumers refuse far smaller ones with an error.
_MAX_FRAME_BYTES = 64 * 1024


def web_server() -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            "config.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,  # invitation and reset links are paths
            server_header=False,
            timeout_graceful_shutdown=5,
            ws_max_size=_MAX_FRAME_BYTES,
            ws_per_message_deflate=False,  # it doubles the CPU and memory of each socket
        )
    )


def tune_interpreter() -> None:
    """For a process that holds thousands of sockets and must answer each within milliseconds."""
    # A full collection stops every table while it walks every socket. With the default
    # thresholds the states that tables cache for a moment would set one off every few seconds.
    gc.set_threshold(20_000, 10, 20)
    # Python's 5 ms would be added to an action at each step where a busy thread has the lock.
    sys.setswitchinterval(0.001)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """The address to give to people, for a listening socket."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = _network_address()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _network_address() -> str:
    addresses = [
        ipaddress.ip_address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]
    reachable = [str(ip) for ip in addresses if not ip.is_loopback and not ip.is_link_local]
    # Home networks nearly always use 192.168; VPNs and containers take the other ranges.
    return min(reachable, key=lambda ip: not ip.startswith("192.168."), default="127.0.0.1")
