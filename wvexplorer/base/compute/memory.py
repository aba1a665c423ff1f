"""How much memory a job may count on."""

import sys

_RECLAIMABLE = 2 / 3  # of all memory; the system and the programs in use keep the rest


def free_memory() -> int:
    """In bytes. Linux ends a program that takes more than is available.

    Windows and macOS keep little available, and make room by compressing idle programs or moving them to the disk.
    """
    import psutil

    memory = psutil.virtual_memory()
    return memory.available if sys.platform == "linux" else max(memory.available, int(_RECLAIMABLE * memory.total))
