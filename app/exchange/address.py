"""The address that other people use to reach this server, and how far it carries."""

import socket
from ipaddress import ip_address
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import psutil
from pydantic import Field

from app.errors import InputError
from app.experiment.fields import Model
from app.settings import settings

Reach = Literal["computer", "network", "anywhere"]

_NOTICES: dict[Reach, str | None] = {
    "computer": "This link works only on this computer.",
    "network": "This link works only on this network.",
    "anywhere": None,
}
_LOCAL_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".test")
_VIRTUAL_INTERFACES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
)
_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))


class Address(Model):
    url: str = Field(description="The playground's address. It ends in a slash.")
    reach: Reach
    notice: str | None = Field(description="A sentence for users, unless the address works anywhere.")


def public_address(seen_at: str) -> Address:
    """`seen_at` is where the asker found the playground: behind a proxy, only the browser knows that."""
    try:
        parts = urlsplit(str(settings().public_url or seen_at))
        host, port = parts.hostname, parts.port
    except ValueError as error:
        raise InputError("base: this is not a web address") from error
    if parts.scheme not in ("http", "https") or not host:
        raise InputError("base: expected an address that starts with http:// or https://")
    place, reach = parts.netloc.rpartition("@")[2], _reach(host)
    if reach == "computer" and not settings().public_url and (own := _network_address()):
        place, reach = f"{own}:{port}" if port else own, _reach(own)
    url = f"{parts.scheme}://{place}{parts.path.rstrip('/')}/"
    return Address(url=url, reach=reach, notice=_NOTICES[reach])


def _reach(host: str) -> Reach:
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return "network" if "." not in host or host.endswith(_LOCAL_SUFFIXES) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "network"


def _network_address() -> str | None:
    """This computer on its network, if the server listens there. A container cannot know its host's."""
    if settings().host != "0.0.0.0" or any(mark.exists() for mark in _CONTAINER_MARKS):
        return None
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    for name, entries in psutil.net_if_addrs().items():
        if name in up and not name.lower().startswith(_VIRTUAL_INTERFACES):
            for entry in entries:
                if entry.family == socket.AF_INET:
                    address = ip_address(entry.address)
                    if not (address.is_loopback or address.is_link_local):
                        return entry.address
    return None
