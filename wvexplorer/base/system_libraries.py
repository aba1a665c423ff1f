"""Qt aborts the process when Linux lacks one of its libraries, or a display. Find out first, and say what to do.

Run as a module, this installs the libraries where it has the rights.
"""

import ctypes
import os
import shutil
import subprocess
import sys

from wvexplorer.base.errors import UserError

_INSTALLERS = {"apt-get": "install -y", "dnf": "install -y", "pacman": "-S --noconfirm --needed"}
# Each library's package, in the order of the installers.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
}
_FOR_A_WINDOW = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}


def missing(window: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    absent = []
    for library in {**_ALWAYS, **_FOR_A_WINDOW} if window else _ALWAYS:
        try:
            ctypes.CDLL(library)
        except OSError:
            absent.append(library)
    return absent


def install_commands(libraries: list[str]) -> list[list[str]]:
    """What root must run to get these libraries; nothing on a distribution that is not listed."""
    for column, (installer, words) in enumerate(_INSTALLERS.items()):
        if shutil.which(installer):
            packages = sorted({{**_ALWAYS, **_FOR_A_WINDOW}[library][column] for library in libraries})
            return [["apt-get", "update"]] * (installer == "apt-get") + [[installer, *words.split(), *packages]]
    return []


def require(window: bool) -> None:
    """Raise a `UserError` unless Qt can start: with a window, or only to draw into files."""
    if absent := missing(window):
        raise UserError(_advice(absent))
    if window and sys.platform == "linux" and not any(map(_available, _platforms())):
        raise UserError("The display cannot be opened; start wvexplorer from a desktop, or connect with “ssh -X”.")


def _advice(absent: list[str]) -> str:
    commands = " && ".join("sudo " + " ".join(command) for command in install_commands(absent))
    remedy = f"install them with: {commands}" if commands else f"install {', '.join(absent)}."
    return f"This computer lacks libraries that the window needs; {remedy}"


def _platforms() -> list[str]:
    """The window systems that Qt would try."""
    return (os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb").split(";")


def _available(platform: str) -> bool:
    if platform.startswith("wayland"):
        socket = os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY", "wayland-0"))
        return "WAYLAND_SOCKET" in os.environ or os.path.exists(socket)
    if platform.startswith("xcb"):
        xcb = ctypes.CDLL("libxcb.so.1")
        xcb.xcb_connect.restype = ctypes.c_void_p
        # The connection stays open, because an X server resets when its last client leaves.
        return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
    return True


def main() -> None:
    if (absent := missing(window=True)) and os.geteuid() == 0:
        for command in install_commands(absent):
            subprocess.run(command, check=False)
    if absent := missing(window=True):
        sys.exit(_advice(absent))


if __name__ == "__main__":
    main()
