"""JSON Lines, or a JSON array: a document a record."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from wvexplorer.base.io.delimited import SAMPLE
from wvexplorer.base.io.table_files import Sheet, column_key
from wvexplorer.base.io.text_files import without_debris
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.records import TEXT_NAMES, record_documents, text_column
from wvexplorer.corpus.readers.source import Source

_BETWEEN = re.compile(r"[\s,\]]*")
_LINES = re.compile(r"\.(jsonl|ndjson)$", re.IGNORECASE)
_WHOLE_TWEET = ("full_text", "extended_tweet", "note_tweet", "retweeted_status")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read(source: Source) -> Iterator[Document]:
    uncut = _uncut if source.options.text_column in (None, "text") else dict
    records = ((line, _fields(uncut(record))) for line, value in _values(source) for record in _records(value))
    try:
        sample = list(islice(records, SAMPLE))
        if not (names := list(dict.fromkeys(name for _, record in sample for name in record))):
            return
        sheet = Sheet(source.name, names, True, "", [[record.get(name, "") for name in names] for _, record in sample])
        yield from record_documents(chain(sample, records), names[text_column(sheet, source)], source)
    except RecursionError:
        raise source.refuse("is nested too deeply; give each document one plain record") from None


def _values(source: Source) -> Iterator[tuple[int, Any]]:
    """The values of the file or of its outermost array, one by one. A broken line of JSON Lines is passed over."""
    decode = json.JSONDecoder(strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None).raw_decode
    blocks, text, at, line = iter(source.text), "", 0, 1
    broken, good, ended = list[int](), 0, False
    while True:
        start = _BETWEEN.match(text, at).end()  # type: ignore[union-attr]
        line, at = line + text.count("\n", at, start), start
        if text.startswith("[", at) and not good and not _LINES.search(source.name):
            at += 1
            continue
        try:
            value, end = decode(text, at)
        except json.JSONDecodeError as error:
            end = text.find("\n", at) + 1
            if (not ended and text.find("\n", error.pos) < 0) or (not ended and error.msg.startswith("Unterminated")):
                more = "".join(islice(blocks, 1 + (len(text) - at >> 20)))  # doubling keeps the work linear
                text, at, ended = text[at:] + more, 0, not more
                source.check_size(len(text))
                continue
            if at == len(text):
                break
            broken.append(line)
            if (end and text[at:end].strip() in "{[") or len(broken) > 10 + good:
                where = line + text.count("\n", at, error.pos)
                raise source.refuse(f"is not valid JSON on line {where}; correct it") from None
            end = end or len(text)
        else:
            good += 1
            yield line, value
        line, at = line + text.count("\n", at, end), end
    if broken and not good:
        raise source.refuse(f"is not valid JSON on line {broken[0]}; correct it")
    if broken:
        source.notes.append(f"“{source.name}” is not valid JSON on {len(broken):,} of its lines, such as {broken[0]}.")


def _records(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [record for record in value if isinstance(record, dict)]
    if not isinstance(value, dict):
        return [{"text": value}]
    lists = [each for each in value.values() if isinstance(each, list) and each and isinstance(each[0], dict)]
    has_text = any(column_key(key) in TEXT_NAMES or (isinstance(v, str) and len(v) > 100) for key, v in value.items())
    if len(lists) == 1 and not has_text:  # such as {"documents": [...]}
        return _records(lists[0])
    return [value]


def _uncut(record: dict[str, Any]) -> dict[str, Any]:
    """Twitter cuts a long tweet or a retweet short under “text”, and keeps the whole elsewhere in the record."""
    if len(record) == 1 and isinstance(record.get("tweet"), dict):  # as in an account's archive
        record = record["tweet"]
    if record.keys().isdisjoint(_WHOLE_TWEET):
        return record
    rest = {key: value for key, value in record.items() if key not in _WHOLE_TWEET[:-1]}
    text = record.get("full_text") or record.get("text")
    for key in _WHOLE_TWEET[1:]:
        if isinstance(inner := record.get(key), dict) and isinstance(whole := _uncut(inner).get("text"), str):
            retweet = re.match(r"RT @\w+: ", str(text))
            text = (retweet[0] if retweet and not whole.startswith(retweet[0]) else "") + whole
    return rest | {"text": text}


def _fields(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    fields: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= _fields(value, "" if key in ("meta", "metadata") else f"{prefix}{key}.")
            continue
        if isinstance(value, list):
            parts = [part for part in value if isinstance(part, str)]
            tokens = not any(" " in part for part in parts)
            value = (" " if tokens else "\n\n").join(parts)
        text = "" if value is None else str(value).strip().replace("\r\n", "\n").replace("\r", "\n")
        fields[_whole(prefix + key)] = _whole(without_debris(text))
    return fields


def _whole(text: str) -> str:
    """Without halves of characters, which are common in texts that were cut to a length."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
