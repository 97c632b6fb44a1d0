import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.analysis.analyze import analyze
from barsmith.phonetics.dictionary import LYRIC_WORDS
from barsmith.phonetics.pronounce import all_pronunciations
from barsmith.phonetics.reading import read_aloud, read_tokens
from barsmith.phonetics.stress import STRESS_SHIFTS
from barsmith.phonetics.syllables import (
    CONSONANTS,
    VOWELS,
    Syllable,
    count_syllables,
    syllabify,
    syllable_counts,
    syllables,
)
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.words import words


def rows(table):
    return [tuple(row.strip().split(" = ")) for row in table.replace("\n", "|").split("|")]


@pytest.mark.parametrize(
    ("written", "said"),
    rows(
        """1,000 = one thousand | 1,000,000 = one million | 2,500 = two thousand five hundred
        42 = forty two | 100 = one hundred | 808 = eight oh eight | 808s = eight oh eights
        747 = seven forty seven | 911 = nine one one | 007 = double oh seven | 5000 = five thousand
        1999 = nineteen ninety nine | 2005 = two thousand five | 2024 = twenty twenty four
        1990s = nineteen nineties | '90s = nineties | 80's = eighties | '09 = oh nine
        $5 = five dollars | $1 = one dollar | $4.99 = four ninety nine | $0.50 = fifty cents
        $150 = one hundred fifty dollars | $10k = ten thousand dollars | £20 = twenty pounds
        $2.5M = two point five million dollars | $5 million = five million dollars | 10k = ten k.
        50% = fifty percent | 50¢ = fifty cents | 90° = ninety degrees | #1 = number one
        No. 1 = number one | 21st = twenty first | 3.5 = three point five | .45 = forty five
        9mm = nine millimeter | 3:00 = three o'clock | 3:05 = three oh five | 5am = five a.m.
        5 AM = five a.m. | 1/2 = one half | ½ = one half | 9-5 = nine five | 1,2,3 = one two three
        & = and | you + me = you plus me | @ home = at home | #blessed = blessed | $$$ = money
        VIP = v.i.p. | vip = v.i.p. | NYC = n.y.c. | LA = l.a. | L.A. = l.a. | la la = la la
        OGs = o.g.'s | CD's = c.d.'s | O.G.s = o.g.'s | ESPN = e.s.p.n. | the US = the u.s.
        R&B = r. and b. | AT&T = a.t. and t. | AK-47 = a.k. forty seven | M16 = m. sixteen
        C-O-P = c.o.p. | A's = a.'s | NASA = nasa | I said STOP IT = i said stop it
        THEY KNOW US = they know us | BACK IN NYC = back in n.y.c. | I'M = i'm | It's = it's
        OD'd = o.d.'d | DJing = d.j.'ing | plan A = plan a. | Js = j.'s | $20s = twenties
        100s = hundreds | 5$ = five dollars | $.50 = fifty cents | A man = a man
        heeey = hey | sooo = so | nooo = no | cooool = cool | looove = love | yesss = yes
        yeahhh = yeah | goood = good | HEEEY = hey | pleeease = please | heyy = hey | tooo = too
        f*** = fuck | s*** = shit | f-ck = fuck | f—k = fuck | sh-- = shit | b**** = bitch
        F**k! = fuck | f***in' = fuckin | motherf***er = motherfucker | f#@% = fuck | sh!t = shit
        fxck = fuck | b1tch = bitch | a$$ = ass | dr*gs = drugs | d*mn-good = damn good
        ca$h = cash | Ke$ha = kesha | $ign = sign | l0ve = love | *sigh* = sigh | **bold** = bold
        t-shirt = t shirt | x-ray = x ray | he-- = he | night—light = night light
        $5 bill = five dollar bill | $100 bills = one hundred dollar bills | $2 mil = two mil
        $5 grand = five grand | $2 billion = two billion dollars
        F150 = f. one fifty | th\u0435 = the | so\u00adber = sober"""
    ),
)
def test_what_is_said(written, said):
    assert read_aloud(written) == said.split()


@pytest.mark.parametrize(
    ("text", "count"),
    rows(
        """they're = 1 | cereal = 3 | 1,000 = 3 | 1,000,000 = 3 | $5 = 3 | 50% = 4 | 1990s = 4
        '09 = 2 | 808 = 3 | & = 1 | VIP = 3 | NYC = 3 | LA = 2 | ATL = 3 | OGs = 2 | CDs = 2
        ASAP = 2 | A$AP = 2 | BMW = 5 | DJs = 2 | f*** = 1 | s*** = 1 | f-ck = 1 | a **** day = 3
        DJin' = 3 | 6 ft = 2 | 5-0 = 2 | WWII = 3 | Louis XIII = 4 | Super Bowl VIII = 4
        * * * = 0 | million = 2 | diamonds = 2 | Beyoncé = 3 | 24/7 = 5 | mmm = 1 | Nikes = 2"""
    ),
)
def test_syllables_as_a_rapper_counts_them(text, count):
    assert [count_syllables(text)] == analyze(text).syllables == [int(count)]


@pytest.mark.parametrize(
    ("word", "rhyme"),
    rows(
        """worry = hurry | playa = mayor | Nike = spiky | Patrón = alone | boujee = Fuji
        ca$h = flash | heeey = day | Beyonce = fiancé | Giannis = honest | f*** = luck | s*** = hit
        f-ck = luck | LA = day | NYC = free | OGs = please | 808 = late | $5 = collars | mic = like
        hustla = rustler | inspire = higher | mixtape = escape | sunshine = line | rosé = day
        either = neither | route = out | route = boot | tear = hair | tear = here | bass = face
        I record = sword | the record = checkered | live = five | live = give
        Louis XIV = clean | 6 ft = street | b/c = buzz | 4get = sweat"""
    ),
)
def test_rhymes_as_a_rapper_says_it(word, rhyme):
    assert end_rhyme(read_aloud(word), read_aloud(rhyme)) >= RHYME_THRESHOLD
    assert (
        analyze([f"All they talk about is {word}", f"Then I get the {rhyme}"]).scheme == ["A"] * 2
    )


@pytest.mark.parametrize(
    ("word", "other"),
    rows(
        """playa = messiah | Nike = bike | Patrón = john | boujee = rowdy | ca$h = plate
        heeey = greedy | Beyonce = seance | Giannis = siamese | mic = stick"""
    ),
)
def test_not_as_it_is_spelt(word, other):
    assert end_rhyme(read_aloud(word), read_aloud(other)) < RHYME_THRESHOLD


@pytest.mark.parametrize("word", sorted(STRESS_SHIFTS))
def test_a_verb_and_its_noun_differ_in_stress(word):
    verb, noun = analyze([f"I {word}", f"the {word}"]).stress
    assert (verb.index("1"), noun.index("1")) == (2, 1)


@pytest.mark.parametrize(
    ("ends", "scheme"),
    rows(
        """five drive live give = AABB | five live give forgive = AABB | bed read need seed = AABB
        bear tear near fear = AABB | route boot out shout = AABB | five give live forgive = ABAB"""
    ),
)
def test_a_word_with_two_pronunciations_takes_one_letter(ends, scheme):
    starts = ["I wipe the window for the", "We had a lot of", "She told me of the", "I think of my"]
    lines = map(" ".join, zip(starts, ends.split(), strict=True))
    assert "".join(analyze(list(lines)).scheme) == scheme


def test_words_with_no_pronunciation_are_listed():
    found = analyze("flow 안녕 go\nпривет, shh 🔥 नमस्ते 안녕!")
    assert found.syllables == [2, 0]
    assert found.unread == ["안녕", "привет", "नमस्ते"]


def test_every_row_of_our_own_list_is_used():
    table = LYRIC_WORDS.read_text(encoding="utf-8").splitlines()
    listed = [word for row in table if row[:1] != "#" for word in row.split(": ")[0].split()]
    assert len(listed) == len(set(listed))
    for word, ways in all_pronunciations(listed).items():
        assert read_aloud(word) == [word]
        assert all(map(syllabify, ways))


def test_a_word_in_syllables():
    assert syllables("extra") == (
        Syllable((), "ɛ", ("k",), 1),
        Syllable(("s", "t", "ɹ"), "ə", (), 0),
    )


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("", 0),
        ("... --", 0),
        ("home alone", 3),
        ("home\nalone", 3),
        ("people", 2),
        ("wasn't", 2),
        ("idea", 3),
        ("tryna", 2),
        ("skrrrt", 1),
        ("hip-hop", 2),
        ("café", 2),
    ],
)
def test_syllable_counts(text, count):
    assert count_syllables(text) == count


def test_many_words_are_counted_in_one_call():
    counts = syllable_counts(iter(["home", "idea", "home", "你好"]))
    assert counts == {"home": 1, "idea": 3, "你好": 0}
    assert count_syllables("home, home idea") == 5


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text() | st.text("aeginsyAL'*09é$%&.,:/-— "))
def test_any_word_is_made_of_known_sounds(text):
    assert len(read_tokens(text)) == len(text.split())
    for part in (part for word in words(text) + read_aloud(text) for part in syllables(word)):
        assert part.vowel in VOWELS
        assert set(part.onset + part.coda) <= set(CONSONANTS)
