"""What an encoder makes is cached, so that it shows without the wait, and even without the encoder."""

import hashlib
import json
from collections.abc import Callable

from wvexplorer.analysis.senses.encoders.encode import stamp
from wvexplorer.analysis.senses.encoders.interface import LayerOptions
from wvexplorer.base.cache import Arrays, Cache, as_array, from_array
from wvexplorer.base.progress import Progress

Encoded = tuple[Arrays, str]  # with a description of what made them
FORMAT = 1


def cached_encoding(
    inputs: object,
    options: LayerOptions,
    make: Callable[[], Encoded],
    cache: Cache,
    progress: Progress,
    key: str | None = None,
) -> Encoded:
    """What `make` gives for these JSON inputs, made again if the encoder's files have changed.

    With a `key`, the project keeps only the latest under it. Averaged word vectors are quick, and always made afresh.
    """
    if not options.encoder.strip():
        return make()
    digest = hashlib.sha256(json.dumps([inputs, options.encoder, options.layers, options.window]).encode()).hexdigest()
    files = stamp(options.encoder)

    def described() -> Arrays:
        arrays, description = make()
        about = {"version": FORMAT, "key": digest, "stamp": files, "description": description}
        return {**arrays, "about": as_array(about)}

    def fits(arrays: Arrays) -> bool:
        about = from_array(arrays["about"])
        return (about["version"], about["key"]) == (FORMAT, digest) and files in (None, about["stamp"])

    key = key or f"encoders/cosines/{digest}"
    arrays = cache.get(None, key, described, progress, variant=(digest, files), fits=fits)
    return arrays, from_array(arrays["about"])["description"]
