"""What the window remembers for a user, whatever the project."""

from typing import Any

from PySide6.QtCore import QSettings

from wvexplorer.base.paths import data_dir


def _settings() -> QSettings:
    return QSettings(str(data_dir() / "preferences.ini"), QSettings.Format.IniFormat)


def get(key: str, default: Any) -> Any:
    return _settings().value(key, default, type(default))


def put(key: str, value: Any) -> None:
    _settings().setValue(key, value)
