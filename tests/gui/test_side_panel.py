from wvexplorer.gui.widgets.sparkline import LineButton


def test_every_part_leads_somewhere(app, toy, toy_model):
    app.load(toy_model)
    app.open("corpus")
    side = app.window.side_panel
    app.session.set_word("river")
    app.settle()
    documents = toy.document_frequencies[toy.find("river")]
    app.click(f"{toy.counts['river']:,} uses in {documents} documents", side)
    app.settle()
    assert len(app.panel.result.table) == toy.counts["river"]

    line = side.findChildren(LineButton)[1]
    line.click()
    app.settle()
    assert [3 * row // toy.counts["river"] for row in app.panel.table.selected_rows()] == [1]  # of the middle third
    assert app.panel.reader.isVisible()

    side.trend.click()
    app.settle()
    assert app.panel.key == "frequency" and app.panel.result.by == "year"

    nearest = toy_model.most_similar("river")[0][0]
    app.click(nearest, side)
    app.settle()
    assert app.session.word == side.word.text() == nearest

    app.session.add_to_list("R&D <b>", ["tax", "gold"])
    app.settle()
    app.click("RD <b> (2)", side)
    app.settle()
    assert app.panel.key == "lists"


def test_it_works_only_while_in_view_and_explains_an_unknown_word(app, toy):
    app.load(toy)
    app.open("corpus")
    side = app.window.side_panel
    side.hide()
    app.session.set_word("rivr")
    assert not [job for job in app.session.jobs.active if job.owner is side]
    side.show()
    app.settle()
    assert "does not occur" in side.problem.text() and not side.uses.isVisible()
