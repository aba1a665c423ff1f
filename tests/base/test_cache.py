import gc
import threading
import weakref

import numpy as np
import pytest

from wvexplorer.base.cache import MemoryCache
from wvexplorer.base.errors import Cancelled
from wvexplorer.base.progress import Progress


class Owner:
    pass


def test_the_value_unused_for_longest_goes():
    memory, owner = MemoryCache(20), Owner()
    for key in "abac":
        memory.get(owner, key, key.upper, least=10)
    assert [memory.peek(owner, key) for key in "abc"] == ["A", None, "C"]
    assert memory.peek(Owner(), "a") is None


def test_the_newest_stays_however_large_and_goes_with_its_owner():
    memory, owner = MemoryCache(1), Owner()
    value = weakref.ref(memory.get(owner, "a", lambda: np.zeros(3)))
    assert value() is not None
    del owner
    gc.collect()
    assert value() is None


def test_a_failure_is_not_remembered_and_one_value_may_need_another():
    memory, owner = MemoryCache(10**9), Owner()
    with pytest.raises(ZeroDivisionError):
        memory.get(owner, "a", lambda: 1 / 0)
    assert memory.get(owner, "a", lambda: memory.get(owner, "b", lambda: 1) + 1) == 2


def test_a_second_thread_waits_for_the_value_and_can_be_stopped():
    memory, owner, begun, finish = MemoryCache(10**9), Owner(), threading.Event(), threading.Event()
    first = threading.Thread(target=memory.get, args=(owner, "a", lambda: begun.set() or (finish.wait() and "first")))
    first.start()
    begun.wait()
    stopped = Progress()
    stopped.cancel()
    with pytest.raises(Cancelled):
        memory.get(owner, "a", lambda: "second", stopped)
    finish.set()
    assert memory.get(owner, "a", lambda: "second") == "first"
    first.join()
