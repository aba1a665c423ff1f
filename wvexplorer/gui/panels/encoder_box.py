"""Choose an encoder: from a list, by name or as a folder. Nothing is downloaded until the user agrees."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wvexplorer.analysis.senses.encoders.encode import (
    ENGLISH,
    SUGGESTED,
    download_encoder,
    fitting_encoder,
    missing_download,
)
from wvexplorer.analysis.senses.encoders.hub import Download, NotDownloaded
from wvexplorer.gui import preferences
from wvexplorer.gui.jobs import Latest
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.session import Session
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import row
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.form import labelled
from wvexplorer.gui.widgets.status import Offers

AVERAGED = "Averaged word vectors"
_BY_NAME, _FOLDER = 1, 2
_RECENT = 5
NOT_CONTROLS = ("encoder", "download", "offline")  # the options that the box stands for


class EncoderBox(QWidget):
    """Boxes with the same `key` show the same choice, which is kept in the project."""

    changed = Signal()

    def __init__(self, session: Session, key: str) -> None:
        super().__init__()
        self.session, self._key = session, key
        self._preparing = Latest(session.jobs, self)
        self.choice = Choice(self._choices, value=self.value)
        self.choice.setMaximumWidth(196)
        self.choice.changed.connect(self._chosen)
        self.setLayout(row(self.choice))
        self.setFocusProxy(self.choice)

    @property
    def value(self) -> str:
        return self.session.recall(self._key, "")

    def _recent(self) -> list[str]:
        return [each for each in preferences.get("encoders", "").split("\n") if each]

    def _choices(self) -> dict[object, str]:
        own = [each for each in (self.value, *self._recent()) if each and each not in SUGGESTED]
        first = fitting_encoder(self.session.corpus) if self.session.corpus is not None else ENGLISH
        listed = {"": AVERAGED, first: SUGGESTED[first], **SUGGESTED, **{each: Path(each).name for each in own}}
        return {**listed, _BY_NAME: "Another from Hugging Face…", _FOLDER: "A folder (BERT or ELMo)…"}  # type: ignore[dict-item]

    def show_current(self) -> None:
        if self.choice.value != self.value:
            self.choice.refill(self.value)

    def _chosen(self) -> None:
        wanted = self.choice.value
        self.show_current()
        if wanted == _BY_NAME:
            prompt = "The model's name on Hugging Face, such as FacebookAI/roberta-base:"
            wanted = dialogs.ask_text(self, "Encoder", prompt)
            wanted = wanted and wanted.removeprefix("https://").removeprefix("huggingface.co/")
        elif wanted == _FOLDER:
            wanted = (folder := dialogs.folder_to_open(self, "The encoder's folder")) and str(folder)
        if wanted is not None:
            self.choose(wanted)

    def choose(self, encoder: str) -> None:
        """Use an encoder as soon as it is on this computer."""
        self._preparing.drop()
        if not encoder:
            self._use("")
            return
        self._preparing.start(
            lambda job: missing_download(encoder, job),
            title="Looking for the encoder",
            done=lambda download: self._offer(download) if download else self._use(encoder),
        )

    def _offer(self, download: Download) -> None:
        if dialogs.choose(self, download.question, ["Download"]):
            self._preparing.start(
                lambda job: download_encoder(download, job),
                queue="work",
                title=f"Downloading {download.name}",
                done=lambda _: self._use(download.name),
            )

    def _use(self, encoder: str) -> None:
        if encoder and encoder not in SUGGESTED:
            preferences.put("encoders", "\n".join(list(dict.fromkeys([encoder, *self._recent()]))[:_RECENT]))
        self.session.remember(self._key, encoder)
        self.show_current()
        self.changed.emit()


class EncoderPanel(Panel):
    """A panel whose question takes an encoder."""

    def add_encoder(self, key: str, shown: bool = True) -> None:
        self.encoder = EncoderBox(self.session, key)
        self.encoder.changed.connect(self.ask_again)
        self.bar.addWidget(box := labelled("Encoder", self.encoder, "What gives a word its vector in each sentence."))
        box.setVisible(shown)

    def update_controls(self) -> None:
        self.encoder.show_current()

    def encoder_options(self) -> dict[str, object]:
        """A question never uses the network; only choosing an encoder does."""
        return {"encoder": self.encoder.value, "offline": True}

    def encoder_offer(self) -> Offers:
        """A button for the encoder that knows the language of the texts."""
        name = fitting_encoder(self.corpus)
        return {f"Use {SUGGESTED[name]}": lambda: self.encoder.choose(name)}

    def show_failure(self, error: Exception) -> None:
        if isinstance(error, NotDownloaded):
            box = self.encoder
            offers = {"Download…": lambda: box.choose(box.value), f"Use {AVERAGED.lower()}": lambda: box.choose("")}
            error = Needs(str(error), offers)
        super().show_failure(error)
