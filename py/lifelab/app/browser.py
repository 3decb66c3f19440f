"""The one module that knows it is in a browser. js/runtime/worker.js is its other half."""

from collections.abc import Callable
from typing import Any

import lifelab_host
from pyodide.ffi import to_js

from lifelab.app.dispatch import Dispatcher, Scheduler


def _load(module: bytes) -> Callable[..., int]:
    """The export `run` of a WebAssembly module, working on Python's own memory."""
    run: Callable[..., int] = lifelab_host.loadLoop(to_js(module))
    return run


def use_fused_loop() -> None:
    from lifelab.engine import fuser

    fuser.use_loader(_load)


def connect(post: Callable[..., object], fused: bool) -> Any:
    """The worker's functions `request`, `cancel` and `take_turn`. Each says if work is left."""
    if fused:
        use_fused_loop()

    def send(number: int, kind: str, text: str, attachments: list[bytes]) -> None:
        # to_js copies bytes out of Python's memory, and leaves no proxy to be destroyed.
        post(number, kind, text, *map(to_js, attachments))

    scheduler = Scheduler(Dispatcher(), send)

    def request(number: int, name: str, text: str, *attachments: Any) -> bool:
        scheduler.request(number, name, text, [array.to_bytes() for array in attachments])
        return scheduler.busy

    def cancel(number: int) -> bool:
        scheduler.cancel(number)
        return scheduler.busy

    def take_turn() -> bool:
        scheduler.take_turn()
        return scheduler.busy

    return to_js([request, cancel, take_turn])
