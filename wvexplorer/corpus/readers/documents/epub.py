"""An EPUB's chapters in their reading order, as one document."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from wvexplorer.base.io.archives import DAMAGE, checked_zip
from wvexplorer.base.io.text_files import TextStream
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.metadata import described
from wvexplorer.corpus.readers.documents.html import page_text, parsed_page
from wvexplorer.corpus.readers.gutenberg import without_boilerplate
from wvexplorer.corpus.readers.markup import parsed_xml, plain
from wvexplorer.corpus.readers.source import Source
from wvexplorer.corpus.readers.wrapping import in_pieces

_FIELDS = {"title": "title", "author": "creator", "language": "language"}


def read(source: Source) -> Iterator[Document]:
    try:
        archive = checked_zip(io.BytesIO(source.whole()), source.name)
        [path, *_] = _xml(archive, "META-INF/container.xml", source).xpath("//@full-path")
        package = _xml(archive, path, source)
        chapters = _chapters(package, posixpath.dirname(path))
        if "META-INF/encryption.xml" in archive.namelist():
            locked = _xml(archive, "META-INF/encryption.xml", source).xpath("//@URI")
            if not set(chapters).isdisjoint(map(unquote, locked)):
                raise source.refuse("is copy-protected; open a copy without protection")
        pages = (parsed_page(TextStream(archive.open(name), source.name), source) for name in chapters)
        texts = [page_text(page, source) + "\n" for page in pages if page is not None]
    except (*DAMAGE, KeyError, ValueError, RuntimeError):
        raise source.refuse("is damaged, or is not an EPUB; copy or download it again") from None
    fields = [
        (name, "; ".join(map(plain, package.iterfind(f"{{*}}metadata//{{*}}{tag}")))) for name, tag in _FIELDS.items()
    ]
    fields += [("date", plain(date)) for date in package.iter("{*}date") if "original-publication" in date.values()]
    pieces, header = without_boilerplate(in_pieces(texts), source)
    yield Document(source.name, pieces, metadata=header | described(fields))


def _xml(archive: zipfile.ZipFile, name: str, source: Source) -> Any:
    return parsed_xml(archive.read(name), source.name)


def _chapters(package: Any, folder: str) -> list[str]:
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    spine = [items[each.get("idref")] for each in package.iterfind("{*}spine/{*}itemref") if each.get("linear") != "no"]
    return [
        posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in dict.fromkeys(spine)
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    ]
