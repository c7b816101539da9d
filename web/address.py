"""Where phones find the table."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from companion.box.address import own_address


def table_url(host: str, port: int) -> str:
    """A numeric address, since many phones cannot resolve `.local` names."""
    if host in ("", "0.0.0.0", "::"):
        host = own_address() or "127.0.0.1"
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}/"


def url_to_share(asked_as: str, listening_on: str, port: int) -> str:
    """The address that worked for this phone, unless it would work for no other."""
    with suppress(ValueError):
        if not ipaddress.ip_address(urlsplit(f"//{asked_as}").hostname or "").is_loopback:
            return f"http://{asked_as}/"
    return table_url(listening_on, port)
