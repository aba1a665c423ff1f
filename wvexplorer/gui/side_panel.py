"""The current word at a glance, and the word lists."""

from PySide6.QtWidgets import QFrame

from wvexplorer.gui.session import Session


class SidePanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setProperty("role", "side")
        self.setFixedWidth(240)
