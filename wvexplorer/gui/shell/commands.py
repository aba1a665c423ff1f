"""The window's commands, declared once for menu, shortcut and enabling."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from wvexplorer.gui.session import Session


@dataclass(frozen=True)
class Command:
    function: str  # "module:name" within wvexplorer.gui.shell; called with the window and the session
    menu: str = ""  # none: only reached through `session.go`
    text: str = ""
    keys: str = ""
    enabled: Callable[[Session], object] = lambda _: True
    starts_group: bool = False

    @property
    def name(self) -> str:
        return self.function.partition(":")[2]

    def load(self) -> Callable[..., Any]:
        return getattr(import_module("wvexplorer.gui.shell." + self.function.partition(":")[0]), self.name)


def _has_model(session: Session) -> bool:
    return session.model is not None


def _has_two_matrices(session: Session) -> bool:
    return session.model is not None and session.model.context is not None


_ALL = (
    Command("opening:open_paths"),
    Command("projects:delete_corpus"),
    Command("opening:open_texts", "File", "Open &texts…", "Ctrl+O"),
    Command("opening:open_folder", "File", "Open a &folder of texts…"),
    Command("opening:open_vectors", "File", "Open &vectors…", "Ctrl+Shift+O"),
    Command("ngrams:open_ngrams", "File", "Open n-&grams…"),
    Command("opening:try_sample", "File", "Try the sa&mple"),
    Command("projects:new_project", "File", "&New project", "Ctrl+N", starts_group=True),
    Command("projects:open_project", "File", "Open &project…", "Ctrl+Shift+P"),
    Command("projects:save_project", "File", "&Save project", "Ctrl+S"),
    Command("projects:save_project_as", "File", "Save project &as…", "Ctrl+Shift+S"),
    Command("sharing:add_to_report", "Edit", "Add to &report", "Ctrl+R", starts_group=True),
    Command("sharing:copy_as_command", "Edit", "Copy as a &command"),
    Command("sharing:copy_as_python", "Edit", "Copy as &Python"),
    Command("help:show_help", "Help", "Help for this &page", "F1"),
    Command("help:show_tour", "Help", "Ten-minute &tour"),
    Command("help:show_manual", "Help", "&Manual"),
    Command("help:show_about", "Help", "&About wvexplorer", starts_group=True),
    Command("models:save_model", "Model", "&Save or export…", "", _has_model),
    Command("models:rename_model", "Model", "&Rename…", "", _has_model, starts_group=True),
    Command("models:duplicate_model", "Model", "D&uplicate", "", _has_model),
    Command("models:delete_model", "Model", "&Delete…", "", _has_model),
    Command("models:switch_vectors", "Model", "Switch &vectors…", "", _has_two_matrices, starts_group=True),
    Command("models:attach_corpus", "Model", "&Attach texts…", "", _has_model),
)
COMMANDS = {command.name: command for command in _ALL}
