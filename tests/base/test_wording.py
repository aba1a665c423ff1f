from wvexplorer.base.wording import counted, listed


def test_counted():
    assert [counted(n, "word") for n in (0, 1, 1200)] == ["0 words", "1 word", "1,200 words"]
    assert counted(2, "analogy", "analogies") == "2 analogies"


def test_listed():
    assert listed(["a", "b"]) == "“a”, “b”"
    assert listed(list("abcde"), 2, quoted=False) == "a, b and 3 more"
    assert listed(["x" * 500], quoted=False) == "x" * 59 + "…"
