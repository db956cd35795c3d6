"""This computer's addresses, as its own interfaces list them. Nothing is sent to find them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = ("0.0.0.0", "::")
# Tunnels, containers and virtual machines, which no phone in the room can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|u?tun|tap|wg|zt|ppp|ipsec|vmnet|vboxnet)"
    r"|tailscale|zerotier|wireguard|vpn|vmware|virtualbox|hyper-v",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11", re.IGNORECASE)


class Interface(NamedTuple):
    address: str
    name: str

    @property
    def is_local(self) -> bool:
        """Whether only this computer can reach it."""
        return ip_address(self.address).is_loopback

    @property
    def is_unlikely(self) -> bool:
        """Whether phones can hardly reach it, so that it is used only if the GM picks it."""
        address = ip_address(self.address)
        return address.is_link_local or self.address == LOOPBACK or bool(_VIRTUAL.search(self.name))


def interfaces() -> list[Interface]:
    import ifaddr

    adapters = ifaddr.get_adapters()
    return [Interface(ip.ip, each.nice_name) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]


def ranked(found: Iterable[Interface]) -> list[Interface]:
    """The likeliest to be the table's network first, and this computer alone last."""

    def rank(each: Interface) -> tuple[bool, ...]:
        private, home = IPv4Address(each.address).is_private, each.address.startswith("192.168.")
        return each.is_unlikely, not private, not _WIRELESS.search(each.name), not home

    others = {each.address: each for each in found if each.address != LOOPBACK}
    return [*sorted(others.values(), key=rank), Interface(LOOPBACK, "this computer only")]


def best(among: Iterable[Interface]) -> str:
    """Of ranked interfaces."""
    return next((each.address for each in among if not each.is_unlikely), LOOPBACK)


def table_address(host: str, port: int, key: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{key}/"


def qr_code(address: str, border: int = 2) -> list[list[bool]]:
    """Its rows, with True for dark."""
    import segno

    return [list(map(bool, row)) for row in segno.make_qr(address, error="L").matrix_iter(border=border)]
