"""A static server that answers as GitHub Pages does: CORS, gzip for text, ten minutes' caching."""

import contextlib
import functools
import gzip
import os
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

# Listed here because Windows' registry can call a script plain text.
_TEXT_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
_TYPES = _TEXT_TYPES | {".png": "image/png"}


@functools.lru_cache(maxsize=32)
def _compressed(body: bytes) -> bytes:
    """Remembered, so that the benchmark does not time the server."""
    return gzip.compress(body, compresslevel=5)


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)


class Server(ThreadingHTTPServer):
    """Serves `folder` under `prefix`, and notes each file's name and size on the wire in `sent`.

    `alter(name, reply)` may change a reply before it leaves, to imitate a faulty host.
    """

    request_queue_size = 64
    # On Windows this option would let two servers take the same port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, folder: Path, prefix: str = "/", port: int = 0, max_age: int = 600) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.folder, self.prefix, self.max_age = folder, prefix, max_age
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"
        self.sent: list[tuple[str, int]] = []
        self.alter: Callable[[str, Reply], object] = lambda name, reply: None

    def answer(self, path: str, *, compress: bool) -> Reply:
        name = path.removeprefix(self.prefix)
        name += "index.html" if not name or name.endswith("/") else ""
        file = Path(os.path.normpath(self.folder.absolute() / name))
        reply = Reply(404, b"Not found", {"Access-Control-Allow-Origin": "*"})
        inside = path.startswith(self.prefix) and file.is_relative_to(self.folder.absolute())
        if inside and file.is_file():
            reply.status, reply.body = 200, file.read_bytes()
            reply.headers["Content-Type"] = _TYPES.get(file.suffix, "application/octet-stream")
            reply.headers["Cache-Control"] = f"max-age={self.max_age}"
        self.alter(name, reply)
        if compress and file.suffix in _TEXT_TYPES:
            reply.body = _compressed(reply.body)
            reply.headers["Content-Encoding"] = "gzip"
        reply.headers.setdefault("Content-Length", str(len(reply.body)))
        self.sent.append((name, len(reply.body)))
        return reply

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser may leave at any time.
            super().handle_error(request, client_address)

    def stop(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        compress = "gzip" in self.headers.get("Accept-Encoding", "")
        reply = self.server.answer(unquote(urlsplit(self.path).path), compress=compress)
        self.send_response(reply.status)
        for header, value in reply.headers.items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet."""


@contextlib.contextmanager
def serving(folder: Path, prefix: str = "/") -> Iterator[Server]:
    """A server on a free port, running in the background."""
    server = Server(folder, prefix)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield server
    finally:
        server.stop()
