"""What is kept of a song, what is dropped, and under which reason."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.lyrics.as_typed import read_as_typed
from barsmith.lyrics.headers import parse_header
from barsmith.lyrics.reading import read

RAIN = [
    "I walk the lane and it is wet up to the knee",
    "The gutter sings a tune it never sang for me",
    "And all the buses pass with their windows full of light",
    "So I count the paving stones and I call it a night",
]
RADIO = [
    "My radio is older than the shelf that it's on",
    "It only gets the weather and the same old song",
    "I tape the dial down so it will stay in tune",
    "And leave it talking softly to an empty room",
]
HOOK = ["Let it come down on the town", "Let it run, let it run", "We can dry in the sun"]
SPANISH = [
    "Camino por la calle cuando cae la lluvia",
    "Nadie me espera en la esquina de mi barrio",
    "Tengo los zapatos llenos de agua sucia",
    "Y escribo cada noche en mi viejo diario",
]


def text(*parts):
    return "\n".join(part if isinstance(part, str) else "\n".join(part) for part in parts)


def invent(seed, lines=16):
    """A verse that shares no phrase with any other seed's."""
    draw = random.Random(seed)
    stock = sorted(set(text(RAIN, RADIO).lower().split()))
    return [" ".join(["the", *draw.choices(stock, k=7)]) for _ in range(lines)]


@pytest.fixture
def read_songs(tmp_path):
    def run(*songs, **options):
        records = [song if isinstance(song, dict) else {"lyrics": song} for song in songs]
        (tmp_path / "songs.json").write_text(json.dumps(records))
        return read(tmp_path / "songs.json", **options)

    return run


@pytest.fixture
def read_file(tmp_path):
    def run(content):
        (tmp_path / "Fern_lyrics.txt").write_text(content)
        return read(tmp_path / "Fern_lyrics.txt")

    return run


@pytest.mark.parametrize(
    ("lyrics", "verses"),
    [
        ("Rain Lyrics[Verse]\nwalk the lane12Embed", [["walk the lane"]]),
        ("[Verse]\nthe words I embed\nwhat I Embed", [["the words I embed", "what I Embed"]]),
        ("8 ContributorsTranslationsDeutschRain Lyrics[Verse 1]\nlow road", [["low road"]]),
        ("2 ContributorsRain LyricsA wet song… Read More\xa0[Verse]\nlow road", [["low road"]]),
        ("[Verse]\nlow road1.2KEmbedShare URLCopyEmbedCopy", [["low road"]]),
        ("[Verse]\nlow road\n[Chorus]\nla la", [["low road"]]),
        (
            "[Hook]\nla\nYou might also like[Verse 2]\nlow roadYou might also like3Embed",
            [["low road"]],
        ),
        (
            "[Verse]\nlow\nSee Fern LiveGet tickets as low as $4You might also like\nroad",
            [["low", "road"]],
        ),
        ("[Verse]\nYou might also like the view", [["You might also like the view"]]),
        ("Hard Lyrics, soft beat\nlow road", [["Hard Lyrics, soft beat", "low road"]]),
        ("low road|-|high road", [["low road", "high road"]]),
        ("[Verse]\n\nlow road\n\nhigh road", [["low road", "high road"]]),
        ("[Verse 1]\nlow road\n[Moss]\nhigh road", [["low road", "high road"]]),
        ("[Verse 1] on the low road", [["on the low road"]]),
        (text("[Hook]", "[Moss]", RAIN, "[Verse]", RADIO), [RADIO]),
        (text("[Hook]", HOOK, "", "[Moss]", RAIN), [RAIN]),
        (text("[Hook]", HOOK, "", "[Verse]", RAIN, "", "[Hook]", "", RADIO), [RAIN, RADIO]),
        (text("[Intro]", "yeah", "", RAIN, RADIO), [RAIN + RADIO]),
        (text("[Verse]", RAIN, "", HOOK, "", "[Hook]", HOOK), [RAIN]),
        (text(RAIN, "", HOOK, "", RADIO, "", HOOK), [RAIN, RADIO]),
        (text(RAIN, HOOK, RADIO, HOOK), [RAIN, RADIO]),
        (text(RAIN, RAIN[3], RADIO), [[*RAIN, RAIN[3], *RADIO]]),
        ("\n\n".join(RAIN), [RAIN]),
    ],
)
def test_verses_are_found(read_songs, lyrics, verses):
    assert [song.verses for song in read_songs(lyrics).songs] == [verses]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("[Verse 2: Fern & Moss]", "verse"),
        ("[Fern - Verse Two]", "verse"),
        ("(Verse 1)", "verse"),
        ("VERSE ONE: Fern", "verse"),
        ("[Verse 2: Fern", "verse"),
        ("[Pre-Chorus]", "hook"),
        ("[Hook] (x2)", "hook"),
        ("Chorus 2X", "hook"),
        ("Repeat Chorus", "hook"),
        ("{Bridge}", "bridge"),
        ("[Phone rings]", "skit"),
        ("[Produced by Moss]", None),
    ],
)
def test_headers(line, kind):
    assert parse_header(line).kind == kind


@pytest.mark.parametrize(
    "line",
    [
        "Hook, line and sinker",
        "Verse after verse",
        "Hook-up at nine",
        "Break",
        "[?]",
    ],
)
def test_lines_that_only_look_like_headers(line):
    assert parse_header(line) is None


@pytest.mark.parametrize(
    ("line", "lyric"),
    [
        ("Hook: I came to win", "I came to win"),
        ("HOOK: I CAME TO WIN", "I CAME TO WIN"),
        ("Chorus: money over everything", "money over everything"),
        ("**Hook:** ride with me (x2)", "ride with me"),
        ("(Hook) I came to win", "I came to win"),
        ("Verse 2 - Back on the road", "Back on the road"),
        (f"Verse: {RAIN[0]}, {RAIN[1]}", f"{RAIN[0]}, {RAIN[1]}"),
        ("[Moss] I started", "I started"),
        ("[Moss & Fern:] go", "go"),
        ("low road (x2)", "low road"),
        ("low road [2X]", "low road"),
        ("I drive a 4x4", "I drive a 4x4"),
        ("coming soon to a town near you", "coming soon to a town near you"),
        ("Hook: MC Fern", None),
        ("Verse 1: Fern, the Gardener", None),
        ("Verse 1: lil fern and moss", None),
        ("Verse 3: T.I.", None),
        ("Chorus: scratched by DJ Moss (repeat 2X)", None),
        ("(x2)", None),
        ("x4", None),
        ("(Repeat 2x)", None),
        ("* * *", None),
    ],
)
def test_the_lyric_in_a_labelled_line(tmp_path, line, lyric):
    (tmp_path / "a.txt").write_text(text("[Verse]", line))
    assert read_as_typed(tmp_path)[0].lines == ([lyric] if lyric else [])


@pytest.mark.parametrize(
    ("typed", "cleaned"),
    [
        ("“It’s late”\u2005at the café", '"It\'s late" at the cafe'),
        ("th\u0435 wat\u0435rmark\u200b", "the watermark"),
        ("salt &amp; pepper", "salt & pepper"),
        ("on the road (yeah), all night (Woo!)", "on the road, all night"),
        ("[Moss:] pass it here *laughs* {beep}", "pass it here"),
        ("d*rn this h*ck of a day", "d*rn this h*ck of a day"),
        ("\x1b[32mgreen light\x1b[0m", "green light"),
        ("**** this rain", "**** this rain"),
        ("Produced by the rain on my roof", "Produced by the rain on my roof"),
        ("Produced by DJ Moss and The Reeds", None),
        ("Verse 2 Lil Moss", None),
        ("x2", None),
        ("took the [?] home", None),
        ("(all of this is backing)", None),
        ("see https://example.com/rain", None),
    ],
)
def test_lines_are_cleaned(read_songs, typed, cleaned):
    (song,) = read_songs(text("[Verse]", typed, RAIN)).songs
    assert song.lines == ([cleaned] if cleaned else []) + RAIN


def test_ad_libs_can_be_kept(read_songs):
    assert read_songs("[Verse]\nlow road (yeah)", keep_ad_libs=True).songs[0].lines == [
        "low road (yeah)"
    ]


@pytest.mark.parametrize(
    ("title", "lyrics", "reason"),
    [
        ("Skit", None, "empty_songs"),
        ("Rain", "Lyrics for this song have yet to be released.", "empty_songs"),
        ("Rain", "3 ContributorsThis song is an instrumentalEmbed", "instrumental_songs"),
        ("Rain (Instrumental)", text(RAIN), "instrumental_songs"),
        ("Rain (Moss Remix)", text(RAIN), "remix_songs"),
        ("Rain - Club Mix", text(RAIN), "remix_songs"),
        ("Rain (Live at the Depot)", text(RAIN), "live_or_edited_songs"),
        ("Rain [Radio Edit]", text(RAIN), "live_or_edited_songs"),
        ("Phone (Skit)", text(RAIN), "skit_songs"),
        ("Lluvia", text("[Verse]", SPANISH), "other_language_songs"),
        ("Rain", "идёт дождь\nя иду домой", "other_language_songs"),
        ("Rain [Tracklist]", text(RAIN), "prose_songs"),
        ("Notes", text(" ".join(RAIN), " ".join(RADIO)), "prose_songs"),
        ("Rain", text("[Chorus]", HOOK), "songs_without_verses"),
    ],
)
def test_songs_are_dropped_under_their_reason(read_songs, title, lyrics, reason):
    reading = read_songs({"title": title, "lyrics": lyrics})
    assert reading.songs == []
    assert reading.dropped[reason] == 1


@pytest.mark.parametrize(
    "title", ["Skittles", "Live Wire", "Mixed Up", "Rain (Live It Up)", "Intro"]
)
def test_innocent_titles_stay(read_songs, title):
    assert len(read_songs({"title": title, "lyrics": text(RAIN)}).songs) == 1


def test_a_foreign_verse_goes_alone(read_songs):
    reading = read_songs(text("[Verse]", RAIN, RADIO, "[Verse]", SPANISH))
    assert reading.songs[0].verses == [RAIN + RADIO]
    assert reading.dropped == {"other_language_verses": 1}


def test_a_retyped_copy_goes_and_the_marked_one_stays(read_songs):
    retyped = text(RAIN, RADIO).upper().replace("TALKING", "TALKIN'").replace("BUSES", "BUSSES")
    reading = read_songs(retyped.replace("\nTHE", " THE"), text("[Verse]", RAIN, "[Verse]", RADIO))
    assert [song.verses for song in reading.songs] == [[RAIN, RADIO]]
    assert reading.dropped == {"duplicate_songs": 1}


def test_a_guest_verse_is_kept_once(read_songs):
    reading = read_songs(
        text("[Verse]", invent(1), "[Verse]", RAIN), text("[Verse]", RAIN, "[Verse]", invent(2))
    )
    assert [song.verses for song in reading.songs] == [[invent(1), RAIN], [invent(2)]]
    assert reading.dropped == {"duplicate_verses": 1}


def test_a_verse_inside_a_longer_one_is_a_duplicate_but_one_quoted_line_is_not(read_songs):
    reading = read_songs(text(RAIN), text(invent(1, 40), RAIN), text(invent(2), RAIN[0]))
    assert [len(song.lines) for song in reading.songs] == [4, 17]


def test_one_song_in_a_text_file_takes_its_name(read_file):
    (song,) = read_file(text(RAIN, "", RADIO)).songs
    assert (song.title, song.verses) == ("Fern", [RAIN, RADIO])


@pytest.mark.parametrize(
    "layout",
    [
        "<|BeginSong|>\nRain Lyrics{}3Embed\n<|EndSong|>\n\n<|BeginSong|>\nRadio Lyrics{}Embed\n",
        "Rain Lyrics[Verse]\n{}2Embed Radio Lyrics[Verse]\n{}Embed",
        "4 ContributorsTranslationsEspañolРусскийRain Lyrics\n{}\n"
        "=====\n1 ContributorRadio Lyrics\n{}",
    ],
)
def test_songs_that_run_together_are_parted(read_file, layout):
    songs = read_file(layout.format(text(RAIN), text(RADIO))).songs
    assert [(song.artist, song.title, song.lines) for song in songs] == [
        ("Fern", "Rain", RAIN),
        ("Fern", "Radio", RADIO),
    ]


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\n[Verse]\n"])
def test_many_verses_with_no_boundaries_become_many_songs(read_file, gap):
    verses = [invent(seed) for seed in range(20)]
    assert [song.verses for song in read_file(gap.join(map(text, verses))).songs] == [
        [verse] for verse in verses
    ]


def test_numbered_verses_stay_with_their_song(read_file):
    content = text(*(text(f"[Verse {seed % 3 + 1}]", invent(seed)) for seed in range(12)))
    assert [len(song.verses) for song in read_file(content).songs] == [3] * 4


def test_as_typed_loses_only_boilerplate_and_headers(tmp_path):
    lyrics = "Rain Lyrics[Intro]\nCafé’s shut (yeah)\n\n[Hook]\nla la\nla la\n\n[Hook]\nla la4Embed"
    songs = [{"title": "Rain (Remix)", "lyrics": lyrics}, {"title": "Skit", "lyrics": None}]
    (tmp_path / "songs.json").write_text(json.dumps(songs))
    assert [(song.title, song.verses) for song in read_as_typed(tmp_path)] == [
        ("Rain (Remix)", [["Café’s shut (yeah)"], ["la la", "la la"], ["la la"]]),
        ("Skit", []),
    ]


PIECES = [
    *RAIN,
    *"\n\n\n[]()*:{ \u2028",
    "[Verse]",
    "[Hook]",
    " Lyrics",
    "7Embed",
    "3 Contributors",
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_song_is_kept_tidy_or_counted(tmp_path_factory, lyrics):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps({"lyrics": lyrics + "\n."}))
    reading = read(path)
    drops = sum(count for reason, count in reading.dropped.items() if "songs" in reason)
    assert len(reading.songs) + drops == 1
    for song in reading.songs:
        assert song.verses and all(song.verses)
        assert all(line and line == " ".join(line.split()) for line in song.lines)
