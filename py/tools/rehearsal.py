"""Run in Pyodide by the build: do what a first visit does, and print the files that it imported."""

import json
import sys
from types import ModuleType

import lifelab.app.rpc.browser
from lifelab.app.rpc.dispatch import Dispatcher

lifelab.app.rpc.browser.use_fused_loop()
call = Dispatcher().call
view = {"area": ["-40", "-40", "80", "80"], "tints": True}
for settings in ({}, {"soup": "0.4", "size": "16"}, {"pattern": "glider"}, {"rle": "3o!"}):
    call("address.open_run", {"settings": settings})
    call("board.draw", {"points": [["9", "1"], ["9", "3"]], "fresh": True})
    for speed in (10, 10, None, None):
        call("board.play", {"view": view, "generations": speed and 40, "speed": speed})
    call("board.step", {"generations": -1})
    call("saves.open_file", {"text": call("saves.keep")["current"]["text"]})
    call("world.fill", {"density": "0.3", "seed": "1"})
    call("rules.explain")
    call("board.undo")

modules = [module for module in sys.modules.values() if isinstance(module, ModuleType)]
print(json.dumps([vars(module).get("__file__") for module in modules]))
