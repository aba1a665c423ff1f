"""The steps behind the Tag button: choose a pipeline, agree to its download and to the time, and tag."""

from PySide6.QtWidgets import QComboBox

from wvexplorer.analysis.grammar import pipelines
from wvexplorer.analysis.grammar.tagging import TaggerOptions, chosen_tagger, tag_corpus, time_needed
from wvexplorer.analysis.hub import Download
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.gui import preferences
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.panel import Panel
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, column, framed, label, row
from wvexplorer.gui.widgets.controls import Check
from wvexplorer.gui.widgets.form import labelled

_ABOUT = (
    "A spaCy pipeline gives each word its lemma and part of speech in context. The result is a new corpus. "
    "Your texts stay on this computer."
)


def tag_texts(panel: Panel, corpus: Corpus) -> None:
    title = f"Tagging {corpus.name}"
    if problem := pipelines.missing_extra():
        dialogs.tell(panel, problem)
    elif panel.session.jobs.find(title):
        panel.session.said.emit("These texts are being tagged already.")
    elif chosen := _ask(panel, corpus.options.language):
        _Steps(panel, corpus, title, *chosen).look()


def _ask(panel: Panel, language: str) -> tuple[TaggerOptions, bool] | None:
    """The options, and whether the new corpus is to count lemmas."""
    key, names = f"tagger/{language}", QComboBox(editable=True)
    names.setMinimumWidth(260)
    names.addItems(list(dict.fromkeys(filter(None, [preferences.get(key, ""), *pipelines.suggested(language)]))))

    def browse() -> None:
        if folder := dialogs.folder_to_open(names, "The pipeline's folder"):
            names.setEditText(str(folder))

    parse = Check("Also parse the sentences, for word sketches (twice as slow)", True)
    lemmas = Check("Count lemmas instead of word forms", True)
    choice = labelled("Pipeline", names, "One that is installed, a folder, or one that spaCy publishes.")
    body = framed(column(label(_ABOUT, wrap=True), row((choice, 1), button("Folder…", browse)), parse, lemmas))
    body.setFocusProxy(names)
    if not dialogs.confirm(panel, "Tag my texts", body, "Next"):
        return None
    preferences.put(key, names.currentText())
    return TaggerOptions(names.currentText(), parse.value), lemmas.value


class _Steps:
    def __init__(self, panel: Panel, corpus: Corpus, title: str, options: TaggerOptions, lemmas: bool) -> None:
        self.panel, self.corpus, self.title, self.options, self.lemmas = panel, corpus, title, options, lemmas

    def look(self) -> None:
        def missing(_: Job) -> Download | None:
            name = chosen_tagger(self.corpus, self.options)
            return None if pipelines.on_disk(name) else pipelines.plan(name)

        self.panel.session.jobs.start(self.panel, missing, title="Looking for the pipeline", done=self._try)

    def _try(self, download: Download | None) -> None:
        if download and not dialogs.choose(self.panel, download.question, ["Download"]):
            return
        options = self.options.replace(download=bool(download))
        self.panel.session.jobs.start(
            self.panel,
            lambda job: time_needed(self.corpus, options, progress=job),
            queue="work",
            title=self.title,
            done=self._offer,
        )

    def _offer(self, forecast: str) -> None:
        question = f"{forecast}\n\nYou can work meanwhile. If you stop it, tagging again goes on from where it was."
        if dialogs.choose(self.panel, question, ["Tag"]):
            self.panel.session.build(self.title, self._tag)

    def _tag(self, job: Job) -> Corpus:
        tagged = tag_corpus(self.corpus, self.options, progress=job)
        as_lemmas = self.lemmas and tagged.options.unit == "form"
        return tagged.with_options(tagged.options.replace(unit="lemma"), job) if as_lemmas else tagged
