"""What the chat model is asked, and which of its lines are taken. The lyrics are model-written."""

import json
import os
import pty
import subprocess
import sys
import termios
from select import select

import pytest

import barsmith
from barsmith.chat.client import Reply
from barsmith.chat.replies import stanzas, with_start
from barsmith.cli.main import main
from barsmith.registry import Shelf
from barsmith.studio.jobs import JobContext, compare
from barsmith.studio.requests import JobRequest
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.errors import UserError
from barsmith.utils.model_files import saving_model_file
from barsmith.writer.rules.examples import load_examples

GATE = "I left my only set of keys beside the gate"
LATE = "The bus was gone and now the rent is running late"
PLATE = "I eat my dinner standing off a paper plate"
SNOW = "I walked along the frozen river in the snow"
GLOW = "And watched the yellow kitchen windows start to glow"
RAIN = "My landlord Marcus never came to fix the drain"
TRAIN = "So I do all my shaving on the morning train"


def write(prompt=GATE, bars=2, **options):
    return barsmith.write(prompt, "chat", bars=bars, **options).lines


def told(server, request=-1):
    return server.asked[request]["messages"][-1]["content"]


def test_a_verse_is_asked_for_a_couplet_at_a_time(server):
    server.replies = [LATE, f"Here you go:\n\n1. **{SNOW}**\n   {GLOW}"]
    assert write(bars=4, seed=7) == [GATE, LATE, SNOW, GLOW]
    first, _ = server.asked
    assert (first["model"], first["seed"], first["key"]) == ("big-model", 7, None)
    assert load_examples()[0].lines[0] in first["messages"][0]["content"]
    assert 'line 2 of 10-14 syllables that rhymes with "gate"' in told(server, 0)
    assert LATE in told(server)
    assert "couplets" in told(server)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Too late", "2 syllables"),
        (SNOW, '"snow" is no fresh rhyme for "gate"'),
        ("The damn old bus was gone and I was running late", 'never use "damn"'),
        ("The darn old bus was gone and I was running late", 'never use "darn"'),
        (GATE, "no new line"),
        ("", "no new line"),
    ],
)
def test_what_failed_is_sent_back_with_the_reason(server, line, reason):
    server.replies = [line, LATE]
    assert write(ban=["darn"]) == [GATE, LATE]
    assert reason in told(server)


def test_only_explicit_lyrics_may_swear(server):
    server.replies = ["The damn old bus was gone and I was running late"]
    assert "damn" in write(explicit=True)[1]
    assert "profanity" not in told(server)
    with pytest.raises(UserError, match=r"no line 2 .* in 5 replies; try a stronger model"):
        write()
    assert "no profanity" in told(server, 1)
    assert len({request["seed"] for request in server.asked[1:]}) == 5


def test_the_better_rhyme_wins_and_the_models_order_breaks_a_tie(server):
    slant = "The bus was gone and so I had to face the rain"
    other = "The shop was shut and now the mail is running late"
    for offers, chosen in ([slant, LATE], LATE), ([other, LATE], other), ([LATE, other], LATE):
        server.replies = ["\n".join(offers)]
        assert write()[1] == chosen


def test_density_is_an_instruction_and_a_preference(server):
    dense = "Paper chaser, later waiter, dinner's running late"
    server.replies = [f"{LATE}\n{dense}"]
    assert write(density=0)[1] == LATE
    assert "only at the ends" in told(server)
    assert write(density=1)[1] == dense
    assert "Pack every line" in told(server)


@pytest.mark.parametrize(
    ("scheme", "replies", "verse"),
    [
        ("ABAB", [PLATE, SNOW, GLOW, LATE, PLATE, GLOW], [SNOW, LATE, GLOW]),
        (
            "ABBA",
            [f"{SNOW}\n{GLOW}", "I keep a dozen empty bottles by the door", LATE],
            [SNOW, GLOW, LATE],
        ),
        ("AXA", [SNOW, GLOW, LATE], [SNOW, LATE]),
        ("A", [SNOW, LATE, GLOW, PLATE], [LATE, PLATE]),
    ],
)
def test_any_scheme_is_kept(server, scheme, replies, verse):
    server.replies = [*replies]
    assert write(bars=1 + len(verse), scheme=scheme) == [GATE, *verse]


def test_a_first_line_is_kept_when_no_couplet_passes_whole(server):
    server.replies = [*[f"{SNOW}\n{LATE}"] * 5, GLOW]
    assert write("", brief="a winter walk") == [SNOW, GLOW]
    assert 'rhymes with "snow"' in told(server)


def test_a_brief_words_and_an_ending_reach_the_model_and_are_checked(server, capsys):
    server.replies = [f"{SNOW}\n{GLOW}\n\n{RAIN}\n{TRAIN}"]
    options = ["--brief", "a diss of my landlord", "--use", "Marcus", "--use", "shaving"]
    assert main(["write", "--model=chat", "--bars=2", *options, "--end", "train"]) == 0
    assert capsys.readouterr().out.splitlines() == [RAIN, TRAIN]
    assert all(text in told(server) for text in ("my landlord", '"Marcus"', 'ends on "train"'))
    assert write("", use="Marcus") == [RAIN, TRAIN]
    assert "Words to use: Marcus\n" in told(server)


def test_each_prompt_of_a_file_gets_the_brief(server, tmp_path, capsys):
    (tmp_path / "prompts.txt").write_text(f"{GATE}\n{SNOW}\n")
    server.replies = [f"{LATE}\n{GLOW}"]
    options = ["--prompts=prompts.txt", "--brief=bad luck", "--json"]
    assert main(["write", "--model=chat", "--bars=2", *options]) == 0
    verses = [verse["lines"] for verse in json.loads(capsys.readouterr().out)]
    assert verses == [[GATE, LATE], [SNOW, GLOW]]
    assert ["bad luck" in told(server, at) for at in (0, 1)] == [True, True]


def test_a_half_line_is_finished_in_its_place(server):
    server.replies = [LATE]
    assert write([GATE, "the BUS was gone..."]) == [GATE, LATE.replace("The bus", "the BUS")]
    assert 'begins with "the BUS was gone"' in told(server)


def test_no_example_or_training_lyric_is_copied(server, tmp_path):
    example = load_examples()[0].lines[4]
    server.replies = [example, GATE]
    assert write("", bars=1, syllables=(1, 32)) == [GATE]
    assert "copies" in told(server)

    with saving_model_file(tmp_path / "models/copy_index.npy") as draft:
        CopyIndex.of([LATE]).save(draft)
    server.replies = [f"{LATE}\n{PLATE}"]
    assert write() == [GATE, PLATE]
    (tmp_path / "models/copy_index.npy").write_bytes(b"")
    with pytest.raises(UserError, match=r"copy_index\.npy is cut short"):
        write()


def test_the_studio_compares_it_only_when_its_variables_are_set(server, monkeypatch):
    server.replies = [LATE]
    events = list(compare(JobRequest(before=[GATE], bars=2), JobContext(None)))
    assert events[-1] == {"model": "chat", "line": LATE}
    monkeypatch.delenv("BARSMITH_CHAT_MODEL")
    assert Shelf().trained() == ["writer"]
    with pytest.raises(UserError, match=r"set BARSMITH_CHAT_URL.* and BARSMITH_CHAT_MODEL"):
        write()


def test_a_terminal_shows_progress_and_lines_come_as_they_are_chosen(server, smoke, monkeypatch):
    monkeypatch.chdir(smoke.path)  # where nothing is downloaded
    server.replies = [LATE, None]
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [sys.executable, "-m", "barsmith", "write", GATE, "--model=chat", "--bars=4"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, text=True) as process:
        os.close(terminal)
        try:
            assert [process.stdout.readline() for _ in "12"] == [f"{GATE}\n", f"{LATE}\n"]
            shown = b""
            while shown.count(b"2/4 bars") < 3:  # it is drawn again while nothing happens
                assert select([screen], [], [], 20)[0] and len(shown) < 1000, shown
                shown += os.read(screen, 100)
        finally:
            process.kill()
            os.close(screen)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("1. One up\n2) Two up\n(3) Red\n4a. Blue", [["One up", "Two up", "Red", "Blue"]]),
        ("9 to 5 all week\n3:15 at night", [["9 to 5 all week", "3:15 at night"]]),
        ("- \"One\"\n> *Two*\n• “Red”\n'Blue'\n`Tan`", [["One", "Two", "Red", "Blue", "Tan"]]),
        ("'Cause I'm __gone__\nKeep on rollin'", [["'Cause I'm gone", "Keep on rollin'"]]),
        ("Sure, here are two:\n**Option 1**\nA\nB\n### Two\nC\n---\nD", [["A", "B"], ["C"], ["D"]]),
        ("Line 3: One (12 syllables)\nBar none (11)\n[Verse]", [["One", "Bar none"]]),
        ("```text\nOne / Two<br>\r\n```", [["One", "Two"]]),
        ("<think>\nOne\n</think>\nTwo", [["Two"]]),
        ("One\n</think>Two\n<think>Red", [["Two"]]),
        ("\x1b[2J\x1b]0;title\x07O\x00n\u202ee\ttwo\ud83d", [["One two"]]),
        ("la " * 200, []),
    ],
)
def test_only_the_lyrics_are_taken_from_a_reply(text, found):
    assert stanzas(Reply(text, False)) == found


@pytest.mark.parametrize("line", ["i got a plan", "I got a... plan", "… plan", "I got a …plan"])
def test_a_half_line_stays_as_typed(line):
    assert with_start(line, "I GOT a") == "I GOT a plan"
