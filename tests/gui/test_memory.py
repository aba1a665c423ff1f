"""What the user gives up is freed."""

import gc
import weakref

from wvexplorer.base.errors import UserError
from wvexplorer.gui.shell.garbage import FULL_EVERY, Collector
from wvexplorer.project.project import Project


class Data:
    def refuse(self, _):
        raise UserError("No.")


def test_a_cycle_that_was_frozen_alive_goes_after_a_thaw(app):
    collector, data = Collector(app.window), Data()
    data.itself, alive = data, weakref.ref(data)
    try:
        collector.collect()
        del data
        gc.collect()
        assert alive()
        collector.thaw()
        for _ in range(FULL_EVERY):
            collector.collect()
        assert not alive()
    finally:
        gc.unfreeze()


def test_a_failed_job_lets_go_of_its_data_at_once(app):
    data = Data()
    alive = weakref.ref(data)
    app.session.jobs.start(app.session, data.refuse, failed=lambda _: None)
    del data
    app.until(lambda: not alive(), 10)


def test_the_side_panel_keeps_no_model_of_a_closed_project(app, toy_model):
    app.load(toy_model)
    app.open("report")
    alive = weakref.ref(app.session.model)
    app.session.switch_to(Project.scratch())
    app.settle()
    gc.collect(1)
    assert not alive()
