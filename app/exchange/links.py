"""Share links. The fragment holds the whole experiment, so no server stores it or has it in a log."""

import base64
import re
import zlib
from urllib.parse import parse_qsl

from pydantic import Field

from app.errors import InputError
from app.exchange.address import Address
from app.exchange.playground_links import playground_experiment
from app.experiment.document import Experiment
from app.experiment.fields import Model
from app.settings import settings

_KEY = "experiment="
_CHUNK = 1 << 16
_DAMAGED = "link: it is cut short or damaged. Copy all of it, or ask for the experiment as a file"


class Link(Model):
    url: str | None = Field(description="Null where it would be too long. Share the file instead.")
    address: Address


def make_link(experiment: Experiment, address: Address, embed: bool = False) -> Link:
    start = f"{address.url}{'?embed' if embed else ''}#{_KEY}"
    packed = _pack(experiment.model_dump_json().encode(), settings().max_link_length - len(start))
    return Link(url=packed and start + packed, address=address)


def read_link(link: str) -> Experiment:
    """One of our links or TensorFlow Playground's, whole or only its fragment."""
    fragment = _fragment(link)
    if fragment.startswith(_KEY):
        limit = settings().max_bytes
        if (document := _unpack(fragment, limit)) is None:
            raise InputError(f"link: unpacked, it is larger than the limit of {limit:,} bytes")
        return Experiment.model_validate_json(document)
    if len(fragment) > settings().max_link_length:
        raise InputError(f"link: it is longer than the limit of {settings().max_link_length:,} characters")
    pairs = dict(parse_qsl(fragment.replace("&amp;", "&"), keep_blank_values=True))
    return playground_experiment(pairs, is_their_address="playground.tensorflow.org" in link)


def unpacks_within(link: str, limit: int) -> bool:
    fragment = _fragment(link)
    return not fragment.startswith(_KEY) or _unpack(fragment, limit) is not None


def _fragment(link: str) -> str:
    return re.sub(r"\s+", "", link.rpartition("#")[2])  # Mail programs break long lines.


def _pack(document: bytes, longest: int) -> str | None:
    packer, packed = zlib.compressobj(9), b""
    for start in range(0, len(document), _CHUNK):
        packed += packer.compress(document[start : start + _CHUNK])
        if len(packed) > longest:
            return None
    text = base64.urlsafe_b64encode(packed + packer.flush()).decode().rstrip("=")
    return text if len(text) <= longest else None


def _unpack(fragment: str, limit: int) -> bytes | None:
    """None past the limit, having spent no more memory than that."""
    unpacker = zlib.decompressobj()
    try:
        document = unpacker.decompress(
            base64.urlsafe_b64decode(f"{fragment.removeprefix(_KEY)}=="), limit + 1
        )
    except (ValueError, zlib.error) as error:
        raise InputError(_DAMAGED) from error
    if len(document) > limit:
        return None
    if not unpacker.eof:
        raise InputError(_DAMAGED)
    return document
