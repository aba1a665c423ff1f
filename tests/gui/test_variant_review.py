from wvexplorer.corpus.importing.load import corpus_from_texts

LINES = ["the noble queen wept", "a clean field lay", "they seek their fortune", "we think of home", "his own horse"]
OLD = ["the noble queene wept", "a cleane field lay", "they seeke their fortune", "we think of home", "his owne horse"]


def decisions(panel):
    table = panel.tables[0].table
    return dict(zip(table["variant"], table["decision"], strict=True))


def test_accepted_suggestions_become_the_variants_of_a_new_corpus(app):
    app.load(corpus_from_texts(["\n\n".join(LINES * 9 + OLD * 4)], language="en", variants=["horse=steed"]))
    panel = app.open("tokenising")
    panel.view.setCurrentText("Suggested variant spellings")
    app.settle()
    assert list(decisions(panel)) == ["cleane", "owne", "queene", "seeke"] and not panel.form.isVisible()
    assert panel.review.lines.table["word"] == ["cleane"] * 4

    app.click("Reject")
    app.keys("A")
    app.settle()
    assert list(decisions(panel).values()) == ["✗ rejected", "✓ accepted", "", ""]
    assert panel.review.lines.table["word"] == ["queene"] * 4
    app.keys("Ctrl+Z")
    app.settle()
    assert decisions(panel)["owne"] == ""

    app.click("Accept the rest")
    app.click("Merge 3 accepted")
    app.settle()
    corpus = app.session.corpus
    assert corpus.options.variants == ("horse=steed", "owne=own", "queene=queen", "seeke=seek")
    assert (corpus.counts["queen"], corpus.counts["cleane"]) == (13, 4) and len(app.session.project.corpus_names) == 2

    app.session.select(corpus=app.session.project.corpus_names[0])
    app.settle()
    assert decisions(panel)["cleane"] == "✗ rejected"
