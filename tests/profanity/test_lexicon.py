import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from barsmith.profanity import surge
from barsmith.profanity.lexicon import Entry, load_lexicon, save_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.text.lemmas import lemma
from barsmith.utils.errors import UserError

HEADER = "text,category_1,severity_rating\n"
TABLE = HEADER + "darn,oath,1.2\nbuzz off,insult,3\n"
ENTRIES = (Entry("darn", "oath", 1.2), Entry("buzz off", "insult", 3.0))
BUILTIN = Matcher(load_lexicon())


def load(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "words.csv"
    path.write_text(text, encoding=encoding)
    return load_lexicon(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "My words\n\nSeverity Rating;Text;Category 1\r\n1,2;DARN;Oath\r\n;;\r\n3;buzz  off ;insult",
        "word\tcategory\tseverity\ndarn\toath\t1.20\nbuzz off\tinsult\t3.0\n",
    ],
)
def test_tables_read_alike_however_they_were_saved(tmp_path, text, encoding):
    assert load(tmp_path, text, encoding) == ENTRIES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("darn\nheck\n", "no header row"),
        (HEADER, "lists no words"),
        (HEADER + "darn,oath,4\n", "line 2: the severity is '4'"),
        (HEADER + "darn,oath,nan\n", "line 2: the severity"),
        (HEADER + "darn,,1\n", "line 2: the category is empty"),
        (TABLE + "?!,oath,1\n", "line 4: the text"),
    ],
)
def test_a_bad_table_names_its_fault(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        load(tmp_path, text)


def test_a_saved_lexicon_reads_back_and_holds_no_formula(tmp_path):
    lexicon = (*ENTRIES, Entry("@rgh", "=oath", 2.0))
    save_lexicon(tmp_path / "saved.csv", lexicon)
    assert load_lexicon(tmp_path / "saved.csv") == lexicon
    assert "'@rgh,'=oath,2.0,Strong" in (tmp_path / "saved.csv").read_text()


def test_false_positives_are_dropped_only_from_the_surge_list(tmp_path):
    rows = "".join(f"{text},insult,1\n" for text in surge.FALSE_POSITIVES)
    assert load(tmp_path, TABLE + rows) == ENTRIES
    assert load(tmp_path, HEADER + "finger,insult,1\n") == (Entry("finger", "insult", 1.0),)


def test_the_real_surge_list_reads_with_its_exclusions(shared_data):
    path = shared_data / "profanity/profanity_en.csv"
    assert hashlib.sha256(path.read_bytes()).hexdigest() == surge.SHA256
    lexicon = load_lexicon(path)
    matcher = Matcher(lexicon)
    assert len(lexicon) == 1598 - len(surge.FALSE_POSITIVES)
    assert not any(matcher.is_clean(entry.text) for entry in lexicon)
    assert matcher.is_clean("sh, Peter's fingers on 69 sheets")
    assert {entry.category for entry in load_lexicon()} == {entry.category for entry in lexicon}


def test_every_builtin_entry_is_found_once_and_whole():
    texts = [entry.text for entry in load_lexicon()]
    assert len(set(texts)) == len(texts)
    assert [[hit.text for hit in BUILTIN.find(text)] for text in texts] == [[t] for t in texts]


@pytest.mark.parametrize(
    "word",
    [
        "dick",
        "damn",
        "piss",
        "ho",
        "hos",
        "titties",
        "crap",
        "thot",
        "hell",
        "asses",
        "a$$",
        "sh!t",
        "f*ck",
        "f***",
        "pissin'",
        "dumbasses",
        "absofuckinglutely",
        "sh*tstorm",
    ],
)
def test_the_builtin_lexicon_finds(word):
    assert not BUILTIN.is_clean(word)


@pytest.mark.parametrize(
    "text",
    [
        "Scunthorpe checkmate cocktail assess assassin hello shell he'll who're spices pass I as",
        "cumin Titus Dickinson Hancock shiitake therapist rappin' rapper tossin' buggin' hookah",
        "A$AP bo$$ 45s 455 F-15 t-r-y c l a s s push-it woo-hoo hoooo",
        "cocked cockin' craps, magna cum laude, Moby Dick, tit for tat",
    ],
)
def test_the_builtin_lexicon_passes(text):
    assert BUILTIN.find(text) == []


def test_a_ban_reaches_ordinary_words_and_phrases():
    assert Matcher(ban=["cock", "dick"]).mask("cocked Moby Dick") == "****** Moby ****"


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("runnin'", "run"),
        ("makin", "make"),
        ("basin", "basin"),
        ("me", "i"),
        ("ass", "ass"),
        ("playing", "play"),
    ],
)
def test_lemma(word, base):
    assert lemma(word) == base


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A stand-in for the list's address, which gives each of `replies` once."""
    replies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = replies.pop(0)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(surge, "URL", f"http://127.0.0.1:{server.server_port}/list.csv")
        monkeypatch.setattr(surge, "SHA256", hashlib.sha256(TABLE.encode()).hexdigest())
        monkeypatch.setattr(surge, "user_cache_path", lambda name: tmp_path / name)
        yield replies
        server.shutdown()


def test_surge_is_downloaded_once_and_again_if_damaged(site):
    site += [(200, TABLE), (200, TABLE)]
    assert load_lexicon("surge") == load_lexicon("surge") == ENTRIES
    assert len(site) == 1
    surge.download().write_text(HEADER)
    assert load_lexicon("surge") == ENTRIES


@pytest.mark.parametrize(
    ("reply", "message"), [((200, "<!DOCTYPE html>"), "wrong checksum"), ((404, ""), "404")]
)
def test_a_failed_download_says_why_and_caches_nothing(site, tmp_path, reply, message):
    site.append(reply)
    with pytest.raises(UserError, match=f"{message}.*give its path"):
        load_lexicon("surge")
    assert list(tmp_path.iterdir()) == []
