import json

import pytest

from wvexplorer.base.io.long_json import LongJson, long_json

VALUE = {
    "names": [f'line\n"{i}", é' for i in range(45_000)],
    "metadata": {"year": [None, 1900, 1.5] * 7000, "few": [[1], {"a": 2}], 3: []},
    "name": "x",
}


def test_it_is_the_usual_json_but_for_line_breaks():
    written = long_json(VALUE)
    assert written.count(b"\n") == 10 and written.replace(b"\n", b"") == json.dumps(VALUE).encode()
    assert dict(LongJson(written)) == dict(LongJson(json.dumps(VALUE).encode())) == json.loads(written)


def test_a_member_is_read_only_when_it_is_asked_for():
    read = LongJson(long_json(VALUE).replace(b'"line', b"?line", 1))
    assert read["metadata"]["year"] == VALUE["metadata"]["year"]
    with pytest.raises(ValueError, match="Expecting value"):
        read["names"]
