"""The page's commands, called as the page calls them but without a browser."""

import numpy as np

from lifelab.app.rpc.dispatch import Dispatcher


class Page:
    def __init__(self, **address):
        self._dispatcher = Dispatcher()
        self.opened = self("address.open_run", settings={k: str(v) for k, v in address.items()})

    def __call__(self, command, **args):
        if command == "models.run":  # Pressing Run is the user's leave.
            self._dispatcher.call("models.allow", args)
        return self._dispatcher.call(command, args)

    @property
    def session(self):
        return self._dispatcher.context.session

    @property
    def reading(self):
        return self("board.reading")

    def view(self, area=None, **options):
        return {"area": area or list(self("board.extent").values()), **options}

    def pictures(self, area=None, **options):
        frame = self("board.scene", view=self.view(area, **options))["frame"]
        shape = frame["height"], frame["width"]
        return [np.frombuffer(pane, np.uint8).reshape(shape) for pane in frame["panes"]]

    def picture(self, area=None, **options):
        return self.pictures(area, **options)[0]

    def curves(self, measure=""):
        """Those of the run's chart, by column, each from generation to value."""
        series = self("chart.draw", measure=measure)["drawing"]["series"]
        return {one["column"]: dict(zip(one["x"], one["y"], strict=True)) for one in series}

    def draw(self, *points, erase=False):
        for index, point in enumerate(points):
            self("board.draw", points=[list(map(str, point))], fresh=not index, erase=erase)

    def put(self, kind, twin=False, **values):
        event = {"kind": kind, **{name: str(value) for name, value in values.items()}}
        self("events.put", event=event, twin=twin)

    def go_to(self, generation):
        self("board.go_to", generation=str(generation))
