"""Who may read the page: the password, and the checks that keep other sites from using a visitor's browser."""

import hashlib
import hmac
import ipaddress
import socket
from base64 import b64decode
from urllib.parse import urlsplit

from aiohttp import web

from aspectstream.errors import UserError
from aspectstream.kafka.connection import read_secret
from aspectstream.web.answers import refusal
from aspectstream.web.settings import DashboardSettings

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Access:
    def __init__(self, settings: DashboardSettings) -> None:
        """Raises a UserError rather than let reviews be served to a network unguarded."""
        password = read_secret(settings.password, settings.password_file, "--password-file")
        if settings.password_file and not password:
            raise UserError(f"--password-file {settings.password_file} is empty")
        if not password and not settings.behind_proxy and not _is_loopback(settings.host):
            raise UserError(
                f"--host {settings.host} would show reviews to the network: give a password (--password-file or "
                "ASPECTSTREAM_PASSWORD), or --behind-proxy if a proxy decides who gets in"
            )
        self._password_digest = _digest(password.encode()) if password else None
        self._names = {_plain_name(name) for name in settings.allowed_host}

    def refuse(self, request: web.Request) -> web.Response | None:
        """The answer to a request that may not go on."""
        # A browser keeps a password for one host name, so a page that rebinds its own name to us has none.
        if not self._password_digest and not self._is_our_host(request.headers.get("Host", "localhost")):
            return refusal(403, "unknown_host", "the dashboard does not go by this host name; see --allowed-host")
        if self._is_cross_site(request):
            return refusal(403, "cross_site", "other sites' pages may link to the dashboard, but not call it")
        if self._password_digest and not hmac.compare_digest(_digest(_password_of(request)), self._password_digest):
            challenge = {"WWW-Authenticate": 'Basic realm="aspectstream", charset="UTF-8"'}
            return refusal(401, "password", "give the dashboard's password, with any user name", challenge)
        return None

    def _is_our_host(self, host: str) -> bool:
        """DNS rebinding needs a name in public DNS: an address or localhost cannot be rebound."""
        name = _host_name(f"//{host}")
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name == "localhost" or name in self._names
        return True

    def _is_cross_site(self, request: web.Request) -> bool:
        headers = request.headers
        if site := headers.get("Sec-Fetch-Site"):
            follows_link = (
                request.method == "GET" and request.path == "/" and headers.get("Sec-Fetch-Dest") == "document"
            )
            return site not in ("same-origin", "none") and not follows_link
        # Browsers send that header only over HTTPS and to loopback. A proxy may have replaced the Host.
        origin = headers.get("Origin")
        if origin is None or origin.partition("://")[2] == headers.get("Host"):
            return False
        return _host_name(origin) not in self._names


def _is_loopback(host: str) -> bool:
    try:
        addresses = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise UserError(f"--host {host} is neither an address nor a known host name") from None
    return all(ipaddress.ip_address(address[4][0]).is_loopback for address in addresses)


def _host_name(url: str) -> str:
    try:
        return _plain_name(urlsplit(url).hostname or "")
    except ValueError:
        return ""


def _plain_name(name: str) -> str:
    return name.lower().removesuffix(".")


def _password_of(request: web.Request) -> bytes:
    scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
    try:
        return b64decode(credentials).partition(b":")[2] if scheme.lower() == "basic" else b""
    except ValueError:
        return b""


def _digest(password: bytes) -> bytes:
    """Of one length, so that comparing takes the same time for every guess."""
    return hashlib.sha256(password).digest()
