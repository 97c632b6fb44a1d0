import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import requests

from barsmith.cli.main import main
from barsmith.generation.scheme import rhyme_families
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT
from barsmith.phonetics.endings import nuclei
from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.matcher import builtin_matcher
from barsmith.registry import MODELS
from barsmith.studio.jobs import JOBS, JobContext, clean, finish
from barsmith.studio.markup import marked_up, word_diff
from barsmith.studio.offers import are_alike, shown_scheme
from barsmith.studio.requests import JobRequest
from barsmith.studio.wording import page_message
from barsmith.studio.worker import Worker
from barsmith.text.words import words
from barsmith.utils.errors import UserError


def post(studio, name, body, **headers):
    headers = {"Authorization": f"Bearer {studio.token}"} | headers
    return requests.post(f"{studio.origin}api/{name}", json=body, headers=headers, timeout=90)


def events(studio, name, **job):
    return [json.loads(line) for line in post(studio, name, job).text.splitlines()]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "lyrics.example"}, 403),
        ({"Host": "localhost.lyrics.example"}, 403),
        ({"Origin": "https://lyrics.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Authorization": None}, 401),
        ({"Authorization": "Bearer "}, 401),
        ({"Authorization": "Bearer ../../songs"}, 401),
    ],
)
def test_only_the_studios_own_page_is_answered(bare_studio, headers, status):
    response = post(bare_studio, "analyze", {"text": "cat"}, **headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_every_request_needs_the_token_or_a_key_that_it_admitted(bare_studio):
    key = "k" * 32
    stranger = {"Authorization": f"Bearer {key}"}
    for name in "admit", "songs/search", "songs/read", "songs/save", "open", "rhymes", *JOBS:
        assert post(bare_studio, name, {"key": key}, **stranger).status_code == 401
    assert post(bare_studio, "admit", {"key": key}).ok
    assert post(bare_studio, "songs/search", {}, **stranger).ok
    stored = [path for path in bare_studio.home.glob("barsmith/**/*") if path.is_file()]
    assert stored
    assert not any(key in path.name or path.read_bytes() for path in stored)


def test_only_the_pages_files_are_served(bare_studio):
    assert requests.get(f"{bare_studio.origin}page/main.js", timeout=90).ok
    assert not requests.get(f"{bare_studio.origin}page/..%2Fserver.py", timeout=90).ok


@pytest.mark.parametrize(
    ("name", "body", "status", "reason"),
    [
        ("analyze", {"text": 3}, 400, "text: Input should be a valid string"),
        ("analyze", ["cat"], 400, "request: Input should be an object"),
        ("analyze", {"text": "a" * TEXT_LIMIT}, 413, "5 MB"),
        ("rhymes", {"text": "..."}, 400, "syllable"),
        ("finish", {"explicit": True}, 400, "explicit"),
        ("finish", {"bars": 129}, 200, "1 to 128 bars"),
        ("finish", {"before": ["cat", "hat"], "bars": 1}, 200, "; raise Bars"),
        ("options", {"end": "?"}, 200, "“Words to use” and “End word” take"),
        ("finish", {"before": ["la " * 700]}, 200, "2,000 characters"),
    ],
)
def test_a_bad_request_is_told_why(bare_studio, name, body, status, reason):
    response = post(bare_studio, name, body)
    assert response.status_code == status
    assert reason in response.json()["error"]


@pytest.mark.parametrize("job", ["options", "finish", "clean"])
def test_with_no_models_the_writer_is_fetched(bare_studio, job):
    loading, downloading, offline = events(bare_studio, job, before=["Oh darn"])
    assert loading["waiting"].startswith("Loading the writer")
    assert downloading["waiting"].startswith("Downloading the writer")
    assert "go online" in offline["error"]


def test_a_word_that_the_writer_may_not_use_is_refused_before_it_loads(bare_studio):
    (refusal,) = events(bare_studio, "finish", before=["Up at dawn"], end="damn")
    assert "listed or banned" in refusal["error"]


def test_a_broken_model_is_named_on_its_own_card(bare_studio):
    (bare_studio.models / "baseline").mkdir()
    try:
        note, *_, first, last = events(bare_studio, "compare", before=["cat"])
    finally:
        (bare_studio.models / "baseline").rmdir()
    assert all(text in note["note"] for text in ("make repro", MODELS["gan"].label))
    assert first == {"model": "baseline", "label": MODELS["baseline"].label}
    assert "is missing" in last["failure"]


def test_the_worker_outlives_a_crash():
    async def crash_then_clean():
        worker = Worker(JobContext(None))
        try:
            # `max` is no job, so it ends the worker's process with a TypeError.
            return [
                [event async for event in worker.run(job, JobRequest())] for job in (max, clean)
            ]
        finally:
            await worker.close()

    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        (crash,), after = thread.submit(asyncio.run, crash_then_clean()).result()
    assert "stopped unexpectedly" in crash["error"]
    assert after == []


def test_a_seed_repeats_a_verse_and_it_is_clean(studio):
    first, again = (events(studio, "finish", before=["Up at dawn"], bars=3, seed=1) for _ in "12")
    assert [event for event in first if "waiting" not in event] == again
    assert [builtin_matcher().is_clean(event["line"]) for event in again] == [True, True]


def test_an_unusable_port_is_a_one_line_error(bare_studio, capsys):
    assert main(["studio", "--port", str(bare_studio.port)]) == 2
    assert "choose another --port" in capsys.readouterr().err
    assert main(["studio", "--port", "70000"]) == 2
    assert main(["studio", "--port", "0", "--models", "nowhere"]) == 2


def test_the_server_does_not_import_torch():
    check = "import sys, barsmith.cli.studio; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_pieces_spell_the_line_and_leave_punctuation_plain():
    lines = ["🎤  Shit,\tI lost my “hat”!", "", "I fed the\u2028cat..."]
    rows = marked_up("\n".join(lines), builtin_matcher())["rows"]
    assert ["".join(text for text, _, _ in row["pieces"]) for row in rows] == lines
    pieces = [piece for row in rows for piece in row["pieces"]]
    family = {text: family for text, family, _ in pieces}
    assert family["hat"] == family["cat"] is not None
    assert [text for text, _, profane in pieces if profane] == ["Shit"]


@pytest.mark.parametrize("mark", [" (x2)", "(2x) ", " [x3]", " x2"])
def test_a_repeat_mark_is_shown_and_counts_for_nothing(mark):
    plain, marked = (
        marked_up(f"  Shut the gate{end}\n[Al] I was running late{end}", builtin_matcher())
        for end in ("", mark)
    )
    for row in marked["rows"]:
        assert row["pieces"].pop() == (mark, None, False)
    assert marked == plain
    assert JobRequest(flow=f"Shut the gate{mark}").verse_request().flow == "Shut the gate"


def test_advice_names_the_pages_controls():
    error = UserError("widen --syllables, ban less, or change the prompt, scheme or seed")
    assert page_message(error) == "widen Syllables, ban less, or change the prompt or scheme"


def test_a_half_line_with_a_soft_break_is_finished_whole(monkeypatch):
    def end_on_late(prompts, *_):
        return [iter(line.replace("...", " late") for line in prompts[0])]

    monkeypatch.setattr("barsmith.studio.jobs.stream_verses", end_on_late)
    context = SimpleNamespace(shelf=SimpleNamespace(is_loaded=bool), gate=None)
    (event,) = finish(JobRequest(before=["No bus,\u2028I was..."]), context)
    assert event == {"line": "No bus, I was late", "finishes": "No bus, I was..."}


def test_a_diff_holds_whole_words():
    diff = word_diff("Oh d*rn, it's darnin' late", "Oh dear, it's gettin' late")
    assert [(old, new) for old, new in diff if old != new] == [
        ("d*rn", "dear"),
        ("darnin'", "gettin'"),
    ]


@pytest.mark.parametrize(
    ("other", "alike"),
    [
        ("Nobody here is ever late", True),
        ("The bus was gone and I can't wait", True),
        ("The morning paper has to wait", False),
        ("", False),
    ],
)
def test_options_differ_in_ending_and_in_most_words(other, alike):
    assert are_alike("The bus was gone and I was late", other) == alike


@pytest.mark.parametrize(
    ("labels", "at", "asked", "partners"),
    [
        ("ABAB", 2, "AABB", [0]),
        ("ABAB", 1, "AABB", [3]),
        ("AABBAA", 0, "AABB", [1, 4, 5]),
        ("AABC", 3, "AABB", [2]),
        ("ABCB", 2, "AABB", []),
        ("ABCB", 2, "ABAB", [0]),
        ("AAAB", 3, "A", [0, 1, 2]),
    ],
)
def test_a_rewrite_keeps_the_scheme_that_the_margin_shows(labels, at, asked, partners):
    families = rhyme_families(shown_scheme(list(labels), at, asked), len(labels))
    assert [
        n for n, family in enumerate(families) if family == families[at] and n != at
    ] == partners


def test_a_rewrite_rhymes_as_shown_and_holds_the_words_to_use(studio):
    before, after = ["Shut the gate", "In the snow"], ["Let it go"]
    job = {"before": before, "after": after, "replacing": "I was late", "labels": list("ABAB")}
    for use in [], ["Marcus"]:
        found = events(studio, "options", **job, use=use, syllables=(4, 6), seed=1)
        lines = [event["line"] for event in found if "line" in event]
        assert {nuclei(words(line))[-1] for line in lines} == {nuclei(["gate"])[-1]}
        assert all(word in line for line in lines for word in use)


def test_a_muted_edit_needs_no_writer_and_strict_takes_more(studio):
    before = ["[Verse]", "Oh darn the rain", "I sold cocaine"]
    (muted,) = events(studio, "clean", before=before, mute=True)
    assert (muted["line"], muted["options"]) == (1, [muted["after"]])
    assert [old for old, new in muted["diffs"][0] if old != new] == ["darn"]
    strict = events(studio, "clean", before=before, mute=True, strict=True)
    assert {event["line"] for event in strict} == {1, 2}


def test_offers_keep_the_flow_of_a_line(studio):
    line = "Shut the gate at night"
    found = events(studio, "options", before=[line], flow=line, seed=1)
    assert {count_syllables(event["line"]) for event in found if "line" in event} == {5}
