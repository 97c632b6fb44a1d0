"""Fetching a base model from a stand-in for the hub."""

import hashlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants, hf_hub_download

from barsmith.lm.decoding import download
from barsmith.lm.decoding.download import local_folder, model_folder
from barsmith.utils.errors import UserError

COMMIT = "c0ffee00" * 5
NAME, MODEL = "lab/tiny", f"lab/tiny@{COMMIT}"
NEEDED = ["config.json", "model-1.safetensors", "model-2.safetensors"]
FILES = {name: name.encode() for name in [*NEEDED, "onnx/config.json", "pytorch_model.bin"]}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        if self.server.is_silent:
            self.rfile.read()  # until the client gives up
            return b""
        name = self.path.partition(f"/resolve/{COMMIT}/")[2]
        tree = [{"type": "file", "path": n, "size": len(n), "oid": n} for n in FILES]
        about = tree if "/tree/" in self.path else {"id": NAME, "sha": COMMIT}
        body = FILES.get(name, json.dumps(about).encode())
        self.send_response(200 if NAME in self.path and name != self.server.failing else 403)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


def use_hub(monkeypatch, port):
    url = f"http://127.0.0.1:{port}"
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.is_silent, server.failing = [], False, None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        use_hub(monkeypatch, server.server_port)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        yield server
        server.shutdown()


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("model", [MODEL, NAME])
def test_the_size_is_shown_and_a_second_run_asks_nothing(hub, capsys, model):
    assert local_folder(model) is None
    folder = model_folder(model)
    assert names(folder) == NEEDED
    assert capsys.readouterr().err.startswith("Downloading lab/tiny, once: 49.0B\n")
    hub.asked.clear()
    assert model_folder(model) == folder
    assert (hub.asked, capsys.readouterr().err) == ([], "")


def test_a_download_that_broke_off_is_finished(hub):
    hub.failing = NEEDED[-1]
    with pytest.raises(UserError, match="run this again"):
        model_folder(MODEL)
    hub.failing = None
    assert names(model_folder(MODEL)) == NEEDED


def test_a_cache_without_the_weights_is_filled(hub):
    hf_hub_download(NAME, "config.json", revision=COMMIT)
    assert names(model_folder(MODEL)) == NEEDED


@pytest.mark.parametrize("model", ["lab/other", "not a name"])
def test_a_wrong_name_is_one_line(hub, model):
    with pytest.raises(UserError, match=r"check its name.*\Z"):
        model_folder(model)


def test_a_network_that_is_down_is_tried_once(hub, monkeypatch):
    monkeypatch.setattr("time.sleep", pytest.fail)
    monkeypatch.setattr(download, "TIMEOUT", 0.2)
    hub.is_silent = True
    with pytest.raises(UserError, match="go online"):
        model_folder(MODEL)
    assert len([path for path in hub.asked if NAME in path]) == 1
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        use_hub(monkeypatch, closed.getsockname()[1])
        with pytest.raises(UserError, match="go online"):
            model_folder(MODEL)
