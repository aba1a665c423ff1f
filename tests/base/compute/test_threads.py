from concurrent.futures import ThreadPoolExecutor

import numpy  # noqa: F401 - loads BLAS
from threadpoolctl import threadpool_info

from wvexplorer.base.compute.threads import in_parallel, single_threaded_blas


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_any_thread_can_limit_blas_while_another_that_did_is_alive():
    def limited():
        with single_threaded_blas(), single_threaded_blas():
            return blas_threads()

    before = blas_threads()
    with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
        assert first.submit(limited).result() == second.submit(limited).result() == {1}
    assert blas_threads() == before


def test_results_come_in_order_and_leaving_the_loop_stops_the_work():
    seen = []
    results = in_parallel(lambda item: seen.append(item) or -item, range(1000), 2)
    assert [next(results) for _ in range(3)] == [0, -1, -2]
    results.close()
    assert len(seen) < 10
