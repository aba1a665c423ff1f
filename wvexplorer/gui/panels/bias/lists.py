"""The editable lists of words that the tabs share."""

import functools
from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from wvexplorer.analysis.bias.lists import TooFewWords, written
from wvexplorer.analysis.bias.published import Words, gender_lists, published_tests
from wvexplorer.analysis.stability.bootstrap import cached_runs
from wvexplorer.base.io.word_lists import parse_words, read_pairs
from wvexplorer.gui.panel import Needs, Panel
from wvexplorer.gui.theme import GAP, WIDE
from wvexplorer.gui.widgets import dialogs
from wvexplorer.gui.widgets.basic import button, framed, label, tooltip
from wvexplorer.gui.widgets.controls import Choice
from wvexplorer.gui.widgets.word_box import WordsBox
from wvexplorer.vectors.embedding import Embedding

Preset = Mapping[str, Words]  # by role
OWN = "My own lists"
_EDITS, _CHOICE = "bias/lists", "bias/choice"  # keys in the project
ROLES = {
    "x": ("Targets X", "One group of words to test, such as sciences."),
    "y": ("Targets Y", "The group that X is set against, such as arts."),
    "a": ("List A", "The words at the positive end of the axis."),
    "b": ("List B", "The words at the negative end of the axis."),
    "words": ("Words", "The words to measure. Leave it empty for those that lean furthest."),
    "pairs": ("Pairs", "Pairs that differ only in the bias, with the same side first: she/he, woman/man."),
    "equalise": ("More pairs", "Further pairs to make equal, or to swap; they do not define the direction."),
    "keep": ("Keep", "Words that have the difference in their meaning, which hard debiasing leaves as they are."),
}
_parsed = functools.lru_cache(32)(parse_words)


def gender_preset() -> dict[str, Preset]:
    lists = gender_lists()
    pairs, equalise = written(lists.pairs), written(lists.equalise)
    words = {"a": lists.female, "b": lists.male, "words": lists.professions, "keep": lists.keep}
    career, family = published_tests()["Career and family"][2:]
    return {"Gender and professions": {**words, "x": family, "y": career, "pairs": pairs, "equalise": equalise}}


def weat_presets() -> dict[str, Preset]:
    return {
        title: {"x": x, "y": y, "a": a, "b": b, "words": (*x, *y)} for title, (x, y, a, b) in published_tests().items()
    }


def show_control(control: QWidget, shown: bool) -> None:
    """Show or hide a control of the bar together with its label."""
    (control.parentWidget() or control).setVisible(shown)


def tabbed(views: Mapping[str, QWidget]) -> QTabWidget:
    tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
    tabs.tabBar().setDrawBase(False)
    for title, view in views.items():
        tabs.addTab(view, title)
    return tabs


class PairsBox(WordsBox):
    def _take_file(self) -> None:
        if path := dialogs.file_to_open(self, "Open a list of pairs"):
            self.session.jobs.start(self, lambda _: written(read_pairs(path)), done=self._take)


class Lists:
    """A choice of ready-made lists, and a box for each. Edits are kept in the project, and all tabs share them.

    Tabs that are `in_step` also follow each other's choice, where they have it.
    """

    def __init__(
        self,
        panel: Panel,
        presets: Mapping[str, Preset],
        roles: Mapping[str, tuple[str, str]],
        columns: int,
        in_step: bool = True,
    ) -> None:
        self._panel, self._session, self._presets = panel, panel.session, {**presets, OWN: {}}
        self.choice = panel.add_control(
            "lists", "Lists", Choice({name: name for name in self._presets}), "Published English lists, or your own."
        )
        self._in_step, self._followed = in_step, None
        self.choice.changed.connect(self._lead)
        self._restore = button("Restore the lists", self._forget, "link", "Go back to the lists as they came.")
        self._restore.setParent(panel)
        self._restore.hide()
        self.boxes: dict[str, WordsBox] = {}
        self._labels, self._shown, self._columns = {}, dict[str, str](), columns
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(GAP)
        self._grid.setVerticalSpacing(GAP)
        self.widget = framed(self._grid)
        for role, (text, help) in roles.items():
            paired = role in ("pairs", "equalise")
            hint = "she/he, woman/man" if paired else "words, between commas"
            box = self.boxes[role] = (PairsBox if paired else WordsBox)(panel.session, hint=hint, width=8 * WIDE)
            box.setAccessibleName(text)
            box.changed.connect(lambda role=role: self.edit(role, self.boxes[role].value))
            self._labels[role] = label(text, "muted")
            self._labels[role].setBuddy(box)
            self._labels[role].setToolTip(tooltip(help))
        self._help = {role: help for role, (_, help) in roles.items()}
        self._roles: tuple[str, ...] = ()
        self.show(*roles)
        panel.layout().insertWidget(2, self.widget)  # type: ignore[union-attr]  # below the bar

    def finish_bar(self) -> None:
        """Call this after adding the panel's other controls."""
        self._panel.bar.addWidget(self._restore)

    def show(self, *roles: str) -> None:
        """Have boxes for these roles only."""
        if roles == self._roles:
            return
        self._roles, columns = roles, self._columns if len(roles) > 3 else len(roles)
        for role, box in self.boxes.items():
            for part, widget in enumerate((self._labels[role], box)):
                line, place = divmod(roles.index(role), columns) if role in roles else (0, 0)
                self._grid.removeWidget(widget)
                self._grid.addWidget(widget, line, 2 * place + part)
                widget.setVisible(role in roles)
        for place in range(4):
            self._grid.setColumnStretch(2 * place + 1, int(place < columns))

    def update(self) -> None:
        """Show the chosen lists."""
        if self._in_step and (chosen := self._session.recall(_CHOICE)) != self._followed:
            self._followed = chosen
            if chosen in self._presets:
                self._panel.receive(lists=chosen)
        for role, box in self.boxes.items():
            text = self.text(role)
            if self._shown.get(role) != text or not box.isModified():  # leave alone what is being typed
                box.value = self._shown[role] = text
            box.setToolTip(tooltip(f"{self._help[role]}\n\n{text[:600]}{'…' * (len(text) > 600)}".strip()))
        edited = self._edits().get(self.choice.value, {})
        self._restore.setVisible(self.choice.value != OWN and any(role in edited for role in self._roles))

    def _lead(self) -> None:
        if self._in_step:
            self._followed = self.choice.value
            self._session.remember(_CHOICE, self.choice.value)

    def use_own(self) -> None:
        self._panel.receive(lists=OWN)
        self._lead()
        self.boxes[self._roles[0]].setFocus()

    def text(self, role: str) -> str:
        ready = ", ".join(self._presets[self.choice.value].get(role, ()))
        return self._edits().get(self.choice.value, {}).get(role, ready)

    def words(self, role: str) -> Words:
        edited = self._edits().get(self.choice.value, {})
        return _parsed(edited[role]) if role in edited else self._presets[self.choice.value].get(role, ())

    def required(self, *roles: str) -> list[Words]:
        lists = [self.words(role) for role in roles]
        if empty := [role for role, words in zip(roles, lists, strict=True) if not words]:
            boxes = " and ".join(f"“{self._labels[role].text()}”" for role in empty)
            raise Needs(
                f"Type or paste words into {boxes}, or take a word list or a file from the arrow in the box.",
                {"Start typing": self.boxes[empty[0]].setFocus},
            )
        return lists

    def naming(self, *roles: str) -> dict[str, tuple[str, ...]]:
        """The keyword that calls lists by the names that they have in the project, if any has one."""
        known = {frozenset(words): name for name, words in self._session.word_lists.items()}
        names = tuple(known.get(frozenset(self.words(role)), "") for role in roles)
        return {"names": names} if any(names) else {}

    def edit(self, role: str, text: str) -> None:
        if text != self.text(role):
            self._change({**self._edits().get(self.choice.value, {}), role: text})

    def _forget(self) -> None:
        edited = self._edits().get(self.choice.value, {})
        self._change({role: text for role, text in edited.items() if role not in self._roles})

    def _change(self, edited: dict[str, str]) -> None:
        before = self._edits()
        self._session.edit_setting("edit a list", _EDITS, before, {**before, self.choice.value: edited})

    def _edits(self) -> dict[str, dict[str, str]]:
        return self._session.recall(_EDITS, {})


class ListsPanel(Panel):
    lists: Lists

    def update_controls(self) -> None:
        self.lists.update()

    def runs(self) -> Sequence[Embedding]:
        """The resampled runs that the project has for the current model."""
        return cached_runs(self.model, self.session.project.cache) or ()

    def show_failure(self, error: Exception) -> None:
        if isinstance(error, TooFewWords) and self.lists.choice.value != OWN:
            error = Needs(f"{error} The ready-made lists are English.", {"Use my own lists": self.lists.use_own})
        super().show_failure(error)
