"""The Foundry VTT module, as Foundry installs it: a manifest that names a zip."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import Response
from pydantic_core import from_json, to_json

from hexmarch import __version__
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import ANYONE
from hexmarch.api.http.responses import RawResponse
from hexmarch.api.http.route import service_router

router = service_router("Server")
MODULE = Path(__file__).parent.parent / "foundry"
# Both replies repeat the caller's Host, so a shared cache must not give them to another.
_NO_STORE = b"cache-control", b"no-store"


@router.get("/foundry/module.json", include_in_schema=False)
@ANYONE
def get_foundry_manifest(request: RequestContext) -> Response:
    """What a referee pastes into Foundry's Install Module."""
    return RawResponse(_manifest(request), _NO_STORE)


@router.get("/foundry/hexmarch.zip", include_in_schema=False)
@ANYONE
def get_foundry_module(request: RequestContext) -> Response:
    """The module's files. Foundry looks for updates at the address in this copy of the manifest."""
    packed = BytesIO(_files())
    with ZipFile(packed, "a") as archive:
        archive.writestr("module.json", _manifest(request))
    return RawResponse(packed.getvalue(), _NO_STORE, content_type=b"application/zip")


def _manifest(request: RequestContext) -> bytes:
    folder = f"{request.base_url}foundry"
    links = {"manifest": f"{folder}/module.json", "download": f"{folder}/hexmarch.zip"}
    manifest = from_json((MODULE / "module.json").read_bytes())
    return to_json(manifest | {"version": __version__} | links, indent=2)


@lru_cache(maxsize=1)
def _files() -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for file in sorted([*MODULE.glob("*.js"), *MODULE.glob("*.css")]):
            archive.writestr(file.name, file.read_bytes())
    return packed.getvalue()
