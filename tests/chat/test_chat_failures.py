"""Whatever a server does ends in a verse or one line, and the key stays secret."""

import logging
import socket
import traceback

import pytest

import barsmith
from barsmith.cli.main import main
from barsmith.conf.settings import Decoding
from barsmith.registry import Shelf
from barsmith.utils.errors import UserError

GATE = "I left my only set of keys beside the gate"
LATE = "The bus was gone and now the rent is running late"
KEY = "sk-made-up-0123456789abcdef"


def completion(content, finish_reason="stop"):
    return 200, {"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}


def write(**settings):
    shelf = Shelf(settings=Decoding(models={"chat": settings}))
    return barsmith.write(GATE, "chat", bars=2, models=shelf).lines


@pytest.fixture
def refusal(server, monkeypatch, capsys):
    monkeypatch.setenv("BARSMITH_CHAT_KEY", KEY)

    def message():
        assert main(["write", GATE, "--model=chat", "--bars=2"]) == 2
        printed = capsys.readouterr()
        (line,) = printed.err.splitlines()
        with pytest.raises(UserError) as raised:
            write()
        shown = printed.out + line + "".join(traceback.format_exception(raised.value))
        assert KEY[-8:] not in shown
        return line

    return message


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ("", "/v1/chat/completions"),
        ("/v1/", "/v1/chat/completions"),
        ("/v1/chat/completions", "/v1/chat/completions"),
        ("/chat/completions/", "/chat/completions"),
        ("/api/openai?version=2", "/api/openai/chat/completions?version=2"),
    ],
)
def test_the_address_may_end_anywhere(server, monkeypatch, given, path):
    monkeypatch.setenv("BARSMITH_CHAT_URL", server.url + given)
    server.replies = [LATE]
    assert write() == [GATE, LATE]
    assert server.asked[0]["path"] == path


def test_settings_are_sent_only_if_set(server):
    server.replies = [LATE]
    write()
    write(temperature=0.5, max_tokens=90, candidates=3)
    plain, tuned = server.asked
    assert not {"temperature", "max_tokens"} & plain.keys()
    assert (tuned["temperature"], tuned["max_tokens"]) == (0.5, 90)
    assert "Offer 3" in tuned["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        ((401, {"error": {"message": f"Bad key {KEY}"}}), "set BARSMITH_CHAT_KEY", 1),
        ((403, "<html>No</html>"), "HTTP 403", 1),
        ((404, {"error": "no such\nmodel\x1b[2J"}), "HTTP 404 (no such model\\x1b[2J); check", 1),
        ((400, {"error": {"message": f"Bad key ...{KEY[-8:]}"}}), "HTTP 400; check", 1),
        ((429, {"error": {"message": "Slow down"}}), "rate limit", 4),
        ((429, "", ("Retry-After", "3600")), "wait of 3600 s", 1),
        ((429, "", ("Retry-After", "Fri, 31 Dec 2100 23:59:59 GMT")), "asks for a wait", 1),
        ((500, {"error": KEY}), "HTTP 500, 4 times", 4),
        ((200, '{"choices": [{"mess'), "no chat completion", 4),
        ((200, '{"choices"', ("Content-Length", "500")), "broke off", 4),
        ((200, {"choices": []}), "no chat completion", 4),
        ((200, []), "no chat completion", 4),
        (completion(7), "no chat completion", 4),
        (completion(LATE, "length"), "cut off", 5),
        (completion(f"<think>\n{LATE}\n", "length"), "cut off", 5),
        (completion(None), "held no lyrics", 5),
        (completion(" \n"), "held no lyrics", 5),
    ],
)
def test_a_lasting_failure_is_one_line(server, refusal, reply, cause, requests):
    server.replies = [reply]
    assert cause in refusal()
    assert len(server.asked) == 2 * requests  # for the command, and for the function


@pytest.mark.parametrize(
    ("replies", "waits"),
    [
        ([(429, "", ("Retry-After", "7")), (429, "", ("Retry-After", "soon")), LATE], [7, 2]),
        ([(503, ""), (500, ""), (200, "{"), LATE], [1, 2, 4]),
        ([completion(None), completion("The bus was", "length"), LATE], []),
        ([completion(f"{LATE}\nThe bus was", "length")], []),
        ([completion([{"type": "thinking"}, {"type": "text", "text": LATE}])], []),
    ],
)
def test_a_passing_failure_ends_in_a_verse(server, replies, waits):
    server.replies = [*replies]
    assert write() == [GATE, LATE]
    assert server.waits == waits


def test_a_silent_server_is_given_up_on(server):
    server.replies = [None]
    with pytest.raises(UserError, match=r"no reply in 0.05 s; raise models.chat.timeout"):
        write(timeout=0.05)


@pytest.mark.parametrize("url", ["{}/v1?key=" + KEY, f"me:{KEY}@{{}}", "{}/" + KEY])
def test_a_key_in_the_address_is_not_shown(server, refusal, monkeypatch, url):
    monkeypatch.delenv("BARSMITH_CHAT_KEY")
    server.replies = [(404, {"error": f"nothing at {KEY}"})]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for port, cause in (server.server_port, "404"), (closed.getsockname()[1], "start it"):
            monkeypatch.setenv("BARSMITH_CHAT_URL", "http://" + url.format(f"127.0.0.1:{port}"))
            assert cause in refusal()


@pytest.mark.parametrize(
    ("name", "value"),
    [("URL", KEY), ("URL", f"http://[{KEY}"), ("URL", f"http://me:{KEY}"), ("KEY", f"é\n{KEY}")],
)
def test_a_mistyped_variable_is_named_and_not_shown(server, refusal, monkeypatch, name, value):
    monkeypatch.setenv(f"BARSMITH_CHAT_{name}", value)
    assert refusal().startswith(f"barsmith: BARSMITH_CHAT_{name} ")
    assert not server.asked


@pytest.mark.parametrize("status", [302, 307])
def test_nothing_follows_a_redirect(server, start_server, refusal, status):
    other = start_server()
    server.replies = [(status, "", ("Location", f"{other.url}/v1/chat/completions?{KEY}"))]
    assert "redirects" in refusal()
    assert not other.asked


def test_the_key_is_sent_and_kept_nowhere(server, monkeypatch, tmp_path, caplog):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password other\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("BARSMITH_CHAT_KEY", f"{KEY}\n")
    server.replies = [f"{KEY} {LATE}"]
    shelf = Shelf()
    with caplog.at_level(logging.DEBUG):
        assert barsmith.write(GATE, "chat", bars=2, models=shelf).lines == [GATE, LATE]
    assert server.asked[0]["key"] == f"Bearer {KEY}"
    assert KEY not in caplog.text + repr(shelf.model("chat"))
    assert [path.name for path in tmp_path.iterdir()] == ["netrc"]
