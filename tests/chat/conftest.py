import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from barsmith.chat import client


class StandIn(BaseHTTPRequestHandler):
    """Gives `server.replies` in turn, and the last for ever.

    Each is the model's text; or a status, a body and any headers; or None, for no answer.
    """

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append({"path": self.path, "key": self.headers["Authorization"], **body})
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if reply is None:
            self.rfile.read()  # until the client gives up
            return
        if isinstance(reply, str):
            reply = 200, {"choices": [{"message": {"content": reply}, "finish_reason": "stop"}]}
        status, body, *headers = reply
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def start_server():
    servers = []

    def start():
        server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
        server.asked, server.replies = [], [""]
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(start_server, monkeypatch, tmp_path, no_downloads):
    """The chat server of a user in an empty folder. Waits are recorded, not waited."""
    server = start_server()
    server.waits = []
    monkeypatch.setattr(client, "sleep", server.waits.append)
    monkeypatch.setenv("BARSMITH_CHAT_URL", server.url)
    monkeypatch.setenv("BARSMITH_CHAT_MODEL", "big-model")
    monkeypatch.chdir(tmp_path)
    return server
