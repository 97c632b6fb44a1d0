"""Fetching, with the real lyricsgenius against a stand-in for Genius on loopback."""

import json
import logging
import subprocess
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from lyricsgenius.api.base import Sender

from barsmith.cli.main import main
from barsmith.conf.lyrics import Genius
from barsmith.lyrics.genius import client as genius
from barsmith.lyrics.genius.fetching import fetch, rappers
from barsmith.lyrics.reading import read
from barsmith.stages import fetch as fetch_stage
from barsmith.utils.errors import UserError

TOKEN = "stand-in-token"
FERN, CREW = {"id": 7, "name": "MC Fern"}, {"id": 8, "name": "Fern Crew"}
STALL = "stall"
CHALLENGE = (200, "<!DOCTYPE html><title>Just a moment</title>")
FOLDER = Path("data/raw/genius")


def listing(number, artist=FERN, **changes):
    return {
        "id": number,
        "title": f"Song {number}",
        "path": f"/song-{number}",
        "lyrics_state": "complete",
        "release_date_components": {"year": 2000 + number},
        "primary_artist": artist,
    } | changes


class StandIn(BaseHTTPRequestHandler):
    """Five songs by MC Fern on two pages. Replies queued in `server.faults` come first."""

    def do_GET(self):
        url = urlsplit(self.path)
        self.server.asked.append(url.path)
        self.server.tokens[url.path] = self.headers["Authorization"]
        queued = self.server.faults[url.path]
        reply = queued.pop(0) if queued else self.usual(url.path, parse_qs(url.query))
        if reply == STALL:
            self.rfile.read()  # until the client gives up
            return
        status, body, *headers = reply
        self.send_response(status)
        for header in [("Content-Type", "text/html; charset=utf-8"), *headers]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(
            (body if isinstance(body, str) else json.dumps({"response": body})).encode()
        )

    def usual(self, path, query):
        if path == "/api/search":
            return 200, {"hits": [{"result": listing(1, artist)} for artist in (CREW, FERN)]}
        if path == "/api/artists/7/songs" and query["page"] == ["1"]:
            songs = [listing(1), listing(2), listing(20, CREW), listing(3)]
            return 200, {"songs": songs, "next_page": 2}
        if path == "/api/artists/7/songs":
            songs = [listing(3), listing(4), listing(5), listing(6, lyrics_state="unreleased")]
            return 200, {"songs": songs, "next_page": None}
        if path.startswith("/web/song-"):
            lyrics = f"[Verse]<br>I keep <a>the pace</a> {path[-1]}<br>all {path[-1]} night"
            return 200, f'<div data-lyrics-container="true">{lyrics}</div>'
        return 404, ""

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    server.asked, server.waits, server.tokens, server.faults = [], [], {}, defaultdict(list)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    for root, path in (("API_ROOT", "api"), ("PUBLIC_API_ROOT", "public"), ("WEB_ROOT", "web")):
        monkeypatch.setattr(Sender, root, f"http://127.0.0.1:{server.server_port}/{path}/")
    monkeypatch.setattr("time.sleep", server.waits.append)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv(genius.TOKEN, TOKEN)
    monkeypatch.delenv("DVC_ROOT", raising=False)
    monkeypatch.chdir(tmp_path)
    yield server
    server.shutdown()
    server.server_close()


def get(*artists, **settings):
    return fetch(Genius(artists=artists or ["MC Fern"], **settings), FOLDER)


def saved():
    return sorted(int(path.stem) for path in FOLDER.glob("*/[0-9]*.json"))


def test_every_page_of_the_exact_artist_is_saved_and_reads_back(site, capsys):
    assert main(["fetch", "mc fern"]) == 0
    assert "5 songs by 1 artist(s) are saved; 1 more have no lyrics." in capsys.readouterr().out
    assert [(s.artist, s.title, s.year, s.lines) for s in read("data/raw").songs] == [
        ("MC Fern", f"Song {n}", 2000 + n, [f"I keep the pace {n}", f"all {n} night"])
        for n in range(1, 6)
    ]
    assert site.waits == [1.0] * len(site.asked) == [1.0] * 8


def test_the_token_goes_only_to_the_api_and_no_song_to_git(site):
    get()
    assert site.tokens["/api/search"] == f"Bearer {TOKEN}"
    assert site.tokens["/web/song-1"] is None
    assert not any(TOKEN in path.read_text() for path in FOLDER.glob("*/*"))
    subprocess.run(["git", "init", "-q"], check=True)
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b""


def test_fetching_leaves_the_callers_logging_as_it_was(site, caplog):
    caplog.set_level(logging.DEBUG, "lyricsgenius")
    get(max_songs=1)
    assert logging.getLogger("lyricsgenius").level == logging.DEBUG


def test_a_finished_fetch_needs_no_request_and_no_token(site, monkeypatch):
    first, asked = get(), len(site.asked)
    monkeypatch.delenv(genius.TOKEN)
    assert get() == first
    assert len(site.asked) == asked


def test_a_cap_can_be_raised_later(site):
    assert get(max_songs=2).songs == {"MC Fern": 2}
    assert len(site.asked) == 4
    assert get().songs == {"MC Fern": 5}
    assert len(site.asked) == 8


def test_a_stall_keeps_earlier_songs_and_the_next_run_goes_on(site, monkeypatch):
    get(max_songs=2)
    site.faults["/web/song-3"] = [STALL] * 6
    with monkeypatch.context() as impatient, pytest.raises(UserError, match="timed out"):
        impatient.setattr(genius, "_TIMEOUT", 0.05)
        get()
    assert saved() == [1, 2]
    site.asked.clear()
    site.faults.clear()
    get()
    assert site.asked == ["/web/song-3", "/api/artists/7/songs", "/web/song-4", "/web/song-5"]


@pytest.mark.parametrize("path", ["/api/search", "/web/song-2"])
def test_a_busy_site_is_waited_for(site, path):
    site.faults[path] = [(503, ""), (429, "", ("Retry-After", "30")), (500, "")]
    get()
    assert saved() == [1, 2, 3, 4, 5]
    assert [wait for wait in site.waits if wait > 1] == [2, 30, 8]


@pytest.mark.parametrize(
    ("path", "replies", "cause"),
    [
        ("/api/search", [(401, "")], "rejected the token"),
        ("/api/search", [CHALLENGE], "block page"),
        ("/api/search", [(200, {"sections": []})], "other than its data"),
        ("/api/search", [(502, "")] * 6, "HTTP 502"),
        ("/api/search", [(429, "", ("Retry-After", "86400"))], "HTTP 429"),
        ("/web/song-1", [(403, "")], "refused the request (HTTP 403)"),
    ],
)
def test_a_failure_names_its_cause_and_the_way_round(site, capsys, path, replies, cause):
    site.faults[path] = list(replies)
    assert main(["fetch", "MC Fern"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and "put lyrics files in data/raw/" in line and TOKEN not in line
    assert site.asked.count(path) == len(replies)
    assert saved() == []
    assert get().songs == {"MC Fern": 5}  # nothing of the failure was remembered


@pytest.mark.parametrize(("blocked", "kept"), [([2], [1, 3, 4, 5]), ([2, 3, 4], [1])])
def test_a_blocked_page_never_becomes_a_song(site, blocked, kept):
    for number in blocked:
        site.faults[f"/web/song-{number}"] = [CHALLENGE]
    with pytest.raises(UserError, match="blocking"):
        get()
    assert saved() == kept
    assert get().songs == {"MC Fern": 5}


@pytest.mark.parametrize("reply", [(404, ""), (200, '<div class="LyricsPlaceholder__Message">')])
def test_a_song_without_lyrics_is_counted_and_asked_for_once(site, reply):
    site.faults["/web/song-2"] = [reply]
    assert get().without_lyrics == get().without_lyrics == 2
    assert saved() == [1, 3, 4, 5]


@pytest.mark.parametrize("token", ["", "two\nlines"])
def test_no_usable_token_means_no_request(site, monkeypatch, token):
    monkeypatch.setenv(genius.TOKEN, token)
    with pytest.raises(UserError, match="set GENIUS_ACCESS_TOKEN"):
        get()
    assert site.asked == []


def test_a_near_name_is_reported_after_the_others_are_fetched():
    with pytest.raises(UserError, match=r"no artist named Fern, only Fern Crew \(id:8\)"):
        get("Fern", "id:7")
    assert saved() == [1, 2, 3, 4, 5]


def test_the_built_in_list_survives_a_renamed_artist(monkeypatch):
    assert len(set(map(genius.name_key, rappers()))) == 89
    monkeypatch.setattr("barsmith.lyrics.genius.fetching.rappers", lambda: ["Old Name", "MC Fern"])
    fetched = fetch(Genius(rappers=True), FOLDER)
    assert (fetched.songs, fetched.not_found) == ({"MC Fern": 5}, ["Old Name"])


@pytest.mark.parametrize("arguments", [[], ["Fern", "--pause", "0"], ["Fern", "--max-songs", "0"]])
def test_bad_arguments_make_no_request(site, arguments):
    assert main(["fetch", *arguments]) == 2
    assert site.asked == []


def test_the_stage_asks_for_nothing_by_default(site):
    fetch_stage.run(SimpleNamespace(genius=Genius()))
    assert json.loads(Path("data/fetched.json").read_text()) == {}
    assert site.asked == [] and not Path("data/raw").exists()


def test_the_stage_saves_songs_in_the_real_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path / "workspace"))
    fetch_stage.run(SimpleNamespace(genius=Genius(artists=["MC Fern"])))
    assert json.loads(Path("data/fetched.json").read_text()) == {"MC Fern": 5}
    assert len(read("workspace/data/raw").songs) == 5


def test_saved_pages(site, shared_data):
    pages = sorted((shared_data / "genius/pages").glob("*.html"))
    assert len(pages) == 14
    for page in pages:
        site.faults["/web/song-1"] = [(200, page.read_text(encoding="utf-8"))]
        folder = Path(page.stem)
        settings = Genius(artists=["id:7"], max_songs=1)
        if page.name.startswith("2020"):  # a layout that lyricsgenius no longer reads
            with pytest.raises(UserError, match="changed its pages"):
                fetch(settings, folder)
            continue
        fetch(settings, folder)
        reading = read(folder)
        if page.stem == "2023-12_skuill":
            assert reading.dropped == {"instrumental_songs": 1}
        else:
            (song,) = reading.songs
            assert len(song.lines) >= 4
            assert not any("Contributor" in line or "Embed" in line for line in song.lines)


def test_saved_api_replies(site, shared_data):
    def reply(name):
        return [(200, (shared_data / f"genius/api/{name}.json").read_text(encoding="utf-8"))]

    site.faults["/api/search"] = reply("search_2025")
    site.faults["/api/artists/1665/songs"] = reply("unwrapped_artist_songs")
    client = genius.Client(pause=1)
    assert client.artist_id("Jim Yosef") == 992710
    songs, following = client.songs(1665, page=1)
    assert (songs[0].id, songs[0].has_lyrics, following) == (6025, True, 2)
