"""The invitation: where a phone should go to take a seat, as text and as a QR code."""

from io import BytesIO

from flask import Response
from msgspec import Struct

from treasureboard_web import addresses, proxy
from treasureboard_web.context import shared
from treasureboard_web.routes import Routes

route = Routes("invitation")


class Invitation(Struct, frozen=True):
    code: str
    url: str
    reachable: bool
    """False while phones cannot reach the service, because it is on no network."""


@route("GET /api/invitation", host_only=True)
def invitation() -> Invitation:
    """The code and the address with which people take seats."""
    code, root = shared().codes.join, _root_for_phones()
    return Invitation(code, f"{root or proxy.root_url()}join?code={code}", root is not None)


@route("GET /api/invitation.svg", host_only=True, media_type="image/svg+xml", lane="pages")
def invitation_qr_code() -> Response:
    """The invitation's address as a QR code."""
    import segno

    picture = BytesIO()
    code = segno.make_qr(invitation().url, error="m")
    code.save(picture, kind="svg", light="#fff", border=4, omitsize=True, xmldecl=False)
    return Response(picture.getvalue())


def _root_for_phones() -> str | None:
    asked_by = addresses.host_name(proxy.hosts()[0])
    if proxy.is_proxied() and not addresses.is_loopback(asked_by):
        return proxy.root_url()
    settings = shared().settings
    address = addresses.address_for_phones(settings.host, known_to_work=asked_by)
    return addresses.url(address, settings.port) if address else None
