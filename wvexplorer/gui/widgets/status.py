"""Show a job's progress, and show a message in place of a result."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from wvexplorer.figures.guard import guarded
from wvexplorer.gui.jobs import Job
from wvexplorer.gui.theme import MARGIN
from wvexplorer.gui.widgets.basic import STRETCH, ElidedLabel, button, clear, column, label, left_to_right, row, timer

_QUICK = 250  # ms; quicker work shows nothing
Offers = Mapping[str, Callable[[], object]]  # the text and action of each button


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(1, seconds):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


class JobLine(QWidget):
    """What a job is doing, a bar, the time left and Stop. It shows only while the job lasts."""

    def __init__(self) -> None:
        super().__init__()
        self._job: Job | None = None
        self._suffix = ""
        self._text, self._bar = ElidedLabel("muted"), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        self.stop = button("Stop", lambda: self._job.cancel() if self._job else None)
        self.setLayout(row(self._bar, self.stop, (self._text, 1)))
        self._timer = timer(self, self._update, _QUICK)
        self.hide()

    def follow(self, job: Job | None, suffix: str = "") -> None:
        self._suffix = suffix
        if job is not self._job:
            self._job = job
            self._timer.start(_QUICK)
        if job is None:
            self._update()

    def _update(self) -> None:
        job = self._job
        if job is None or job.state not in ("waiting", "running"):
            self._job = None
            self._timer.stop()
            self.hide()
            return
        fraction, left = job.fraction, None if job.paused else job.seconds_left
        self._bar.setRange(0, 0 if fraction is None else 1000)
        self._bar.setValue(int(1000 * (fraction or 0)))
        doing = "Stopping" if job.cancelled else "Paused" if job.paused else job.text or job.title or "Working"
        parts = doing, fraction is not None and f"{fraction:.0%}", left and f"{duration(left)} left", self._suffix
        self._text.setText("  ·  ".join(part for part in parts if isinstance(part, str) and part))
        self._timer.setInterval(100)
        self.show()


@guarded
class Veil(QWidget):
    """Fades its parent, a result that is being replaced. Clicks pass through it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(STRETCH, row(STRETCH, label("Out of date: updating…", "badge"), STRETCH), STRETCH))
        self._timer = timer(self, self._cover, _QUICK)
        self.hide()

    def lower_soon(self) -> None:
        """Work that ends at once never makes the page flicker."""
        if not self._timer.isActive():
            self._timer.start()

    def lift(self) -> None:
        self._timer.stop()
        self.hide()

    def _cover(self) -> None:
        self.setGeometry(self.parent().rect())  # type: ignore[union-attr]
        self.raise_()
        self.show()

    def paintEvent(self, _: QPaintEvent) -> None:
        colour = self.palette().window().color()
        colour.setAlpha(190)
        QPainter(self).fillRect(self.rect(), colour)


class Message(QFrame):
    """Says why there is no result, and offers the buttons that would give one."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.label = label(wrap=True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._buttons = row()
        self.setLayout(
            column(STRETCH, self.label, row(STRETCH, self._buttons, STRETCH), STRETCH, gap=MARGIN, margin=48)
        )

    def say(self, text: str, offers: Offers | None = None) -> None:
        self.label.setText(left_to_right(text))
        if self.isAncestorOf(self.window().focusWidget()):
            self.setFocus()  # or it would pass to the top bar, where a stray key picks other texts
        clear(self._buttons)
        for place, (caption, action) in enumerate((offers or {}).items()):
            self._buttons.addWidget(button(caption, action, "" if place else "primary"))
