"""A small client of the Language Server Protocol, for the benchmark and the tests."""

import json
import queue
import subprocess
import threading
from pathlib import Path
from typing import IO, Any, Callable, Optional, Sequence

Json = Any

CAPABILITIES = {
    "window": {"workDoneProgress": True},
    "workspace": {"workspaceEdit": {"documentChanges": True}, "inlayHint": {"refreshSupport": True}},
    "textDocument": {"publishDiagnostics": {"versionSupport": True}, "codeAction": {"disabledSupport": True}},
}


def position(line: int, character: int) -> Json:
    return {"line": line, "character": character}


class Client:
    """Starts a server in a folder. Every wait ends with an error after `patience` seconds of silence."""

    def __init__(self, command: Sequence[str], folder: Path, patience: float = 120) -> None:
        self.folder, self.patience = folder, patience
        self.process = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.versions: dict[Path, int] = {}
        # The latest publication for each URI, among the messages that were waited through.
        self.published: dict[str, Json] = {}
        self._inbox: queue.SimpleQueue[Json] = queue.SimpleQueue()
        self._requests = 0
        threading.Thread(target=self._read, args=[self.process.stdout], daemon=True).start()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *failure: object) -> None:
        self.process.kill()
        self.process.wait()

    def _read(self, stream: IO[bytes]) -> None:
        length = 0
        try:
            for line in stream:
                if line.startswith(b"Content-Length:"):
                    length = int(line.partition(b":")[2])
                elif not line.strip():
                    self._inbox.put(json.loads(stream.read(length)))
        finally:
            self._inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send(self, **fields: Json) -> None:
        self.send_body(json.dumps({"jsonrpc": "2.0", **fields}).encode())

    def notify(self, method: str, **params: Json) -> None:
        self.send(method=method, params=params)

    def ask(self, method: str, **params: Json) -> int:
        """Sends a request, and returns its ID."""
        self._requests += 1
        self.send(id=self._requests, method=method, params=params)
        return self._requests

    def wait(self, is_wanted: Callable[[Json], object]) -> Json:
        while True:
            try:
                message = self._inbox.get(timeout=self.patience)
            except queue.Empty:
                raise TimeoutError(f"the server fell silent; it last published {self.published}") from None
            if message is None:
                raise ConnectionError(f"the server's output ended or was malformed; status {self.process.poll()}")
            if "method" in message and "id" in message:
                self.send(id=message["id"], result=None)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            if is_wanted(message):
                return message

    def reply_to(self, request: Optional[int]) -> Json:
        return self.wait(lambda message: "method" not in message and message["id"] == request)

    def request(self, method: str, **params: Json) -> Json:
        reply = self.reply_to(self.ask(method, **params))
        if "error" in reply:
            raise ConnectionError(f"{method}: {reply['error']['message']}")
        return reply["result"]

    def initialize(self, capabilities: Json = CAPABILITIES) -> Json:
        result = self.request("initialize", processId=None, rootUri=self.folder.as_uri(), capabilities=capabilities)
        self.notify("initialized")
        return result

    def leave(self) -> int:
        """Shuts the server down, and returns its exit status."""
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(self.patience)

    def open(self, path: Path, text: Optional[str] = None) -> None:
        self.versions[path] = 1
        if text is None:
            text = path.read_bytes().decode("utf-8-sig", "replace")
        language = "c" if path.suffix in (".c", ".h") else "cpp"
        self.notify("textDocument/didOpen",
                    textDocument={"uri": path.as_uri(), "languageId": language, "version": 1, "text": text})

    def change(self, path: Path, *changes: Json, at_once: bool = True) -> None:
        self.versions[path] += 1
        self.notify("textDocument/didChange", textDocument={"uri": path.as_uri(), "version": self.versions[path]},
                    contentChanges=changes, **({"wantDiagnostics": True} if at_once else {}))

    def diagnostics(self, path: Path, is_wanted: Callable[[Json], object] = lambda found: True) -> Json:
        """Waits for the next wanted diagnostics of the present version."""
        return self.wait(lambda message: message.get("method") == "textDocument/publishDiagnostics"
                         and message["params"]["uri"] == path.as_uri()
                         and message["params"].get("version") == self.versions[path]
                         and is_wanted(message["params"]["diagnostics"]))["params"]["diagnostics"]

    def wait_for_progress_end(self) -> None:
        self.wait(lambda message: message.get("method") == "$/progress" and message["params"]["value"]["kind"] == "end")
