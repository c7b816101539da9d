"""This computer's numeric address and its name."""

import fcntl
import socket
import struct
from contextlib import suppress

_GET_ADDRESS = 0x8915  # SIOCGIFADDR


def own_address() -> str | None:
    """Wi-Fi first, then a cable, then anything else. It changes when the box moves to another network."""
    names = sorted((name for _index, name in socket.if_nameindex()), key=lambda n: (n[0] != "w", n[0] != "e"))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for name in names:
            with suppress(OSError):
                reply = fcntl.ioctl(probe, _GET_ADDRESS, struct.pack("256s", name.encode()))
                if not (address := socket.inet_ntoa(reply[20:24])).startswith("127."):
                    return address
    with suppress(OSError):
        if not (address := socket.gethostbyname(socket.gethostname())).startswith("127."):
            return address
    return None


def local_name() -> str:
    return f"{socket.gethostname().partition('.')[0].lower()}.local"
