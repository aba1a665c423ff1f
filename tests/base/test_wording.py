from wvexplorer.base.table import Column
from wvexplorer.base.wording import counted, listed, stated_p


def test_counted():
    assert [counted(n, "word") for n in (0, 1, 1200)] == ["0 words", "1 word", "1,200 words"]
    assert counted(2, "analogy", "analogies") == "2 analogies"


def test_listed():
    assert listed(["a", "b"]) == "“a”, “b”"
    assert listed(list("abcde"), 2, quoted=False) == "a, b and 3 more"
    assert listed(["x" * 500], quoted=False) == "x" * 59 + "…"


def test_a_p_value_never_reads_as_zero():
    values = [0.0, 4e-5, 1e-4, 0.25]
    assert list(map(stated_p, values)) == ["p < 0.0001", "p < 0.0001", "p = 0.0001", "p = 0.25"]
    for name in ("p_value", "q_value", "correlation_p"):
        column = Column(name, values, "number", digits=4)
        assert list(column.each_text()) == ["< 0.0001", "< 0.0001", "0.0001", "0.2500"]
        assert list(column.each_value()) == values
    assert Column("distance", values, "number").text(0) == "0.000"
