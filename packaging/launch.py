"""Say what to install if this Python or computer will not do, and otherwise hand over to set_up.py.

Any Python, even 2.7, must be able to read this file: no f-strings, annotations or letters outside ASCII.
"""

import os
import platform
import runpy
import shutil
import sys
import sysconfig

# The libraries come ready-made for these versions, and for the systems that are let through below.
OLDEST, NEWEST = (3, 11), (3, 14)

newest = "%d.%d" % NEWEST
system, machine = platform.system(), platform.machine().lower()
remedy = {
    "Windows": "install Python %s with python.org's Windows installer (64-bit), then run: py -V:%s packaging/launch.py",
    "Darwin": "install Python %s with python.org's macOS installer, then run: python%s packaging/launch.py",
}.get(system, "install one, %s at most, with your package manager, and run as in: python%s packaging/launch.py")
remedy %= (newest, newest)

if system == "Darwin":
    if "ARM64" not in platform.version() and machine != "arm64":  # the kernel's name is not changed by Rosetta
        sys.exit("wvexplorer cannot run on a Mac with an Intel processor; it needs Apple silicon, Windows or Linux.")
    if int(platform.release().split(".")[0]) < 22:
        sys.exit("wvexplorer needs macOS 13 or later; update it in Software Update, then run this command again.")
    if machine != "arm64":
        sys.exit("This Python is made for Intel processors, and this Mac has Apple silicon; " + remedy)
elif system == "Windows":
    if machine not in ("amd64", "arm64"):
        sys.exit("wvexplorer needs 64-bit Windows, and this is the 32-bit kind.")
    if sysconfig.get_platform() != "win-amd64":
        sys.exit("wvexplorer needs the x64 kind of Python, also on an ARM processor; " + remedy)
elif system != "Linux" or machine not in ("x86_64", "aarch64") or sys.maxsize < 2**32:
    sys.exit("wvexplorer needs Windows, macOS or Linux, and a 64-bit Python on an Intel, AMD or ARM processor.")

if not OLDEST <= sys.version_info[:2] <= NEWEST:
    sys.exit(
        "wvexplorer needs Python %d.%d to %s, and this is %d.%d; " % (OLDEST + (newest,) + sys.version_info[:2])
        + remedy
    )
if platform.python_implementation() != "CPython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
    sys.exit("wvexplorer needs the ordinary Python, not a free-threaded one or PyPy; " + remedy)

if system == "Linux":
    library, version = platform.libc_ver()
    needed, ubuntu = ((2, 34), "22.04") if machine == "x86_64" else ((2, 39), "24.04")
    if library != "glibc" or tuple(map(int, version.split(".")[:2])) < needed:
        sys.exit(
            "wvexplorer needs a Linux with glibc %d.%d or later; install Ubuntu %s or a newer one."
            % (needed + (ubuntu,))
        )
    if machine == "aarch64" and not shutil.which("c++"):
        sys.exit("On this processor one library must be compiled; install g++, then run this command again.")

if sys.argv[1:] != ["--check"]:
    runpy.run_path(os.path.join(os.path.dirname(os.path.abspath(__file__)), "set_up.py"), run_name="__main__")
