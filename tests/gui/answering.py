"""Bring any panel to show a result on the toy texts. Most need nothing; the others have their steps here."""

from tests.analysis.senses.tiny import tiny_elmo
from tests.parsed import parsed_corpus
from tests.toy import TOPICS

_OWN_LISTS = {
    "x": "water, river, lake",
    "y": "money, coin, tax",
    "a": "king, man, he",
    "b": "queen, woman, she",
    "words": "boat, gold, fish, debt",
    "pairs": "she/he, woman/man",
    "pleasant": "gold, profit",
    "unpleasant": "debt, flood",
}


def answered(app, key, folder):
    """The panel, with a result. The toy model must be loaded."""
    session = app.session
    if key == "lists":
        session.add_to_list("Waters", TOPICS["water"][:3])
    elif key == "model_change":
        app.load(session.model.with_vectors("context"))
    elif key == "encoders":
        pairs = zip(TOPICS["water"], TOPICS["money"], strict=True)
        rows = [f"The {a} of the river.\tThe {b} of the bank.\t{i % 5}\n" for i, (a, b) in enumerate(pairs)]
        (folder / "sts.tsv").write_text("".join(rows))
        session.remember("encoders/files", [str(folder / "sts.tsv")])
    elif key in ("sketch", "sketch_difference"):
        app.load(parsed_corpus(folder, unit="lemma"))
        session.set_word("see")
    elif key == "sense_lines":
        app.open("senses").number.setCurrentIndex(2)
    elif key == "change_in_context":
        tiny_elmo(folder / "elmo")
        session.remember("senses/encoder", str(folder / "elmo"))
    elif key == "report":
        app.open("analogies")
        app.menu("Edit", "Add to report")
        app.settle()
    panel = app.open(key)
    if key == "stability":
        panel.receive(options={"runs": 2}, start=True)
    elif key == "change_in_context":
        panel.receive(words="bank, river", options={"uses": 5}, start=True)
    elif key in ("keywords", "themes"):  # its groups differ only by chance
        panel.receive(**{"options" if key == "keywords" else "keywords": {"show": "all"}})
    elif hasattr(panel, "lists") and key != "lists":
        session.remember("bias/lists", {"My own lists": _OWN_LISTS})
        panel.lists.use_own()
    app.settle()
    assert panel.is_answered and panel.result is not None, panel.message.label.text()
    return panel
