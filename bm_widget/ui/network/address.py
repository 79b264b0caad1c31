"""Where a link is served, and who can reach it there."""

import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from bm_widget.core import checks

_DEFAULT_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    host: str  # What is listened on.
    port: int
    url: str | None  # Of a proxy or tunnel that leads here. It has no slash at the end.

    @property
    def base(self) -> str:
        """What a link begins with."""
        name = _address_on_network() if self.host == "0.0.0.0" else self.host
        return self.url or f"http://{f'[{name}]' if ':' in name else name}:{self.port}"

    @property
    def reach(self) -> str:
        """Who can open the link, and how to change that."""
        if self.url:
            is_plain = self.url.startswith("http:")
            return (
                f"Anyone who has this link and can reach {self.url} can open it. "
                f"That address must lead to port {self.port} of this computer."
                + (" It is plain HTTP, so use it only on a network that you trust." * is_plain)
            )
        if self.host == "localhost" or _is_loopback(self.host):
            return (
                "Only this computer can open this link. For others on your network, pass "
                'host="0.0.0.0" to invite(). For people elsewhere, pass the url= of a tunnel or '
                "a proxy."
            )
        return (
            f"Anyone who has this link and can reach {self.base} can open it, which usually means "
            "people on your network. It is plain HTTP, so use it only on a network that you trust. "
            "For people elsewhere, pass the url= of a tunnel or a proxy to invite()."
        )

    def accepts(self, path: str, host: str, origin: str | None, local_address: str) -> bool:
        """Whether a request was meant for this address, and came from no other site's page.

        `path` is what comes before the token, and `host` and `origin` are the request's headers.
        """
        public = urlsplit(self.url or "")
        names = {"localhost", local_address, self.host.lower(), public.hostname} - {None}
        try:
            origins = {_origin(f"http://{host}"), _origin(self.url or f"http://{host}")}
            is_own_page = origin is None or _origin(origin) in origins
            return (
                is_own_page
                and path in ("", public.path)
                and urlsplit(f"//{host}").hostname in names
            )
        except ValueError:
            return False


def read_address(host: str, port: int, url: str | None) -> Address:
    # To a socket, both mean every network, and neither gives an address to put in a link.
    if checks.text(host, "the host").strip() in ("", "::"):
        raise ValueError(f'The host is an address, such as "127.0.0.1" or "0.0.0.0", not {host!r}.')
    port = checks.whole_number(port, "the port", 0, 65535)
    if url is not None:
        parts = urlsplit(checks.text(url, "the url"))
        if parts.scheme not in _DEFAULT_PORTS or not _origin(url)[1] or {"?", "#"} & set(url):
            raise ValueError(
                "The url is the address that a proxy or tunnel gives to this computer, "
                f'such as "https://example.org/battle/", not {url!r}.'
            )
    return Address(host.strip(), port, url and url.rstrip("/"))


def _origin(url: str) -> tuple[str, str | None, int | None]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS.get(parts.scheme)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:  # It is a name.
        return False


def _address_on_network() -> str:
    """This computer's likeliest address. Home networks are 192.168, and Docker's own are 172."""
    working = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    unlikely = ("127.", "169.254.", "172.")
    return min(
        found,
        key=lambda a: (*map(a.startswith, unlikely), not a.startswith("192.168.")),
        default="127.0.0.1",
    )
