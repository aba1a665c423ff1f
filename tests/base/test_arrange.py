from wvexplorer.base.arrange import arrange, take
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table


def test_accented_words_sort_with_their_letter():
    table = Table(Column("word", ["zoo", "Été", "fin", "eau"], "word"))
    assert take(table, arrange(table, "", 0, False, Progress()))["word"] == ["eau", "Été", "fin", "zoo"]
