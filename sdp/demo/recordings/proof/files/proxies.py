"""Choosing the proxy for a request."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes, urlsplit


@dataclass(frozen=True)
class Route:
    """How one request leaves this machine."""

    proxy: str | None
    tunnel: bool = False

    def proxy_headers(self) -> dict[str, str]:
        """The headers that are for the proxy itself."""
        parts = urlsplit(self.proxy or "")
        if parts.username is None:
            return {}
        login = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
        return {"Proxy-Authorization": "Basic " + b64encode(login).decode("ascii")}


def with_scheme(proxy: str) -> str:
    """The proxy's URL. One that is given as `host:port` gets `http://`."""
    parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
    if not parts.hostname:
        raise ValueError("a proxy needs a host")
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    port = "" if parts.port is None else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def route_for(url: str, proxies: Mapping[str, str]) -> Route:
    """The route to `url`. `proxies` maps a scheme, or `all`, to a proxy; an empty one means none."""
    scheme = urlsplit(url).scheme
    proxy = proxies.get(scheme, proxies.get("all"))
    if not proxy:
        return Route(None)
    return Route(with_scheme(proxy), tunnel=scheme == "https")
