"""Keeps other web sites from using the server, and the page from loading anything else."""

from __future__ import annotations

import ipaddress
import re
import socket

from flask import Flask, Response, abort, request

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-cache",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?")


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"


def is_own_host(header: str, listening_on: str) -> bool:
    """Whether a Host header names this server.

    Another site can point its own name at this computer, but cannot take on a bare address.

    >>> [is_own_host(host, "0.0.0.0") for host in ("192.0.2.7:8642", "dice.example")]
    [True, False]
    """
    match = _HOST.fullmatch(header.lower())
    if not match:
        return False
    name = match["six"] or match["name"]
    if is_loopback(name) or is_loopback(listening_on):
        return is_loopback(name)
    computer = socket.gethostname().lower()
    names = (listening_on.lower(), computer, f"{computer.partition('.')[0]}.local")
    return _address(name) is not None or name in names


def protect(app: Flask, listening_on: str) -> None:
    @app.before_request
    def refuse_strangers() -> None:
        host = request.headers.get("Host", "")
        if not is_own_host(host, listening_on):
            abort(403, "The server does not go by this name. Use the address that it printed.")
        own = f"http://{host}".lower()
        foreign = request.headers.get("Origin", own).lower() != own
        if request.method not in ("GET", "HEAD"):
            foreign |= request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
        if foreign:
            abort(403, "Only the server's own page may send it requests.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response
