"""Every feature that does not run the writer, at its usual size and at ten times that."""

import csv
import json
import random
import shutil
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from inputs import OPENINGS, songs
from interfaces import (
    Feature,
    FeatureRow,
    Untimed,
    call,
    command,
    failure,
    feature_rows,
    flags,
    imported,
    serving,
    start_studio,
    warm,
)
from lyric_files import WRITERS, lyrics_of

import barsmith
from barsmith.conf import paths
from barsmith.conf.settings import load_settings
from barsmith.lyrics.prompts import by_id, choose_passages
from barsmith.metrics.evaluation import run_scorer, run_signatures
from barsmith.rating.scales import SCALES
from barsmith.reporting.published import RAPLY_CORPORA
from barsmith.reporting.snapshot import LOCK
from barsmith.utils.files import write_json, write_text


def portions(items, usual):
    """A warm-up's, the usual size and ten times it. They share nothing, if there are enough."""
    items = cycle(items)
    return [list(islice(items, size)) for size in (usual, usual, 10 * usual)]


def both(usual):
    return f"{usual:,} and {10 * usual:,}"


def lyric_texts(folder, name, lines):
    every = [line for song in songs("test") for line in song.lines]
    texts = ["\n".join(part) for part in portions(every, lines)]
    files = [folder / f"{name} {size}.txt" for size in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        write_text(file, text)
    return texts, files[1:]


def starting(folder, _):
    yield Feature("`--help`", [command("--help")])
    yield Feature("`studio`, started and stopped", [partial(start_studio, folder / "songs")])
    new = call("init", folder / "by python")
    yield Feature("`init`", [command("init", folder / "by command")], [imported("init"), new])


def analyzing(folder, studio, lines=60):
    texts, files = lyric_texts(folder, "analyze", lines)
    yield Feature(
        f"`analyze`, {both(lines)} lines",
        [command("analyze", file) for file in files],
        warm(call("analyze", text) for text in texts),
        warm(studio.post("analyze", text=text) for text in texts),
    )


def rhyming(_, studio, limit=40):
    for kind, texts, options in (
        ("a word", ("table", "window", "river"), {}),
        ("a phrase", ("cereal bowl", "paper plate", "midnight train"), {}),
        ("`--syllables 2`", ("coffee cup", "winter coat", "city light"), {"syllables": 2}),
        ("`--about`", ("ground", "plate", "rain"), {"about": "sports"}),
    ):
        sizes = list(zip(texts, (limit, limit, 10 * limit), strict=True))
        yield Feature(
            f"`rhymes`, {kind}, up to {both(limit)} offers",
            [command("rhymes", text, *flags(limit=most, **options)) for text, most in sizes[1:]],
            warm(call("rhymes", text, limit=most, **options) for text, most in sizes),
            warm(studio.post("rhymes", text=text, **options) for text in texts[:2]),
        )


def reading(folder, studio, count=5):
    parts = portions(songs("test"), count)
    for suffix, write in WRITERS.items():
        files = [folder / f"songs{size}{suffix}" for size in range(len(parts))]
        for part, file in zip(parts, files, strict=True):
            write(part, file)
        yield Feature(
            f"`read` {suffix}, {both(count)} songs",
            [command("read", file) for file in files[1:]],
            warm(call("read", file) for file in files),
            warm(map(studio.upload, files)),
        )


def keeping_songs(folder, studio, lines=60, count=100):
    drafts = {f"Draft {n}": text for n, text in enumerate(lyric_texts(folder, "draft", lines)[0])}
    save = partial(studio.post, "songs/save", author="bench", edits=1)
    saves = warm(save(name=name, text=text) for name, text in drafts.items())
    yield Feature(f"Saving a song, {both(lines)} lines", studio=saves)
    reads = warm(studio.post("songs/read", name=name) for name in drafts)
    yield Feature(f"Opening a song, {both(lines)} lines", studio=reads)

    def fill(total):
        for number, song in zip(range(total), cycle(songs("test"))):
            (studio.songs / f"{number}.txt").write_text(lyrics_of(song), encoding="utf-8")

    search = studio.post("songs/search", query="window")
    searches = [Untimed(fill, count), search, Untimed(fill, 10 * count), search]
    yield Feature(f"Searching {both(count)} songs", studio=searches)


def repo_with_prompts(folder, count):
    """This run's corpus and settings, with so many test prompts."""
    root = folder / f"{count} prompts"
    passages = choose_passages(songs("test"), count, count, seed=0)
    write_json(root / paths.PROMPTS, vars(passages))
    (root / ".dvc").mkdir()
    shutil.copy(paths.PARAMS, root)
    for shared in (paths.PREPARED, paths.MODELS_FOLDER):
        (root / shared).symlink_to(shared.resolve())
    return root, by_id(passages.verses, passages.couplets)


def prompting(folder, _, count=200):
    roots = [repo_with_prompts(folder, size)[0] for size in (count, 10 * count)]
    yield Feature(
        f"`prompts`, {both(count)}",
        [command("prompts", folder=root) for root in roots],
        [imported("prompts"), *(call("prompts", root) for root in roots)],
    )


def scoring(folder, _, verses=1):
    """The judge is dear, and each call loads it, so Python would only repeat the command."""
    scorer, commands = run_scorer(load_settings()), []
    for size in (verses, 10 * verses):
        root, passages = repo_with_prompts(folder, size)
        write_json(root / paths.SIGNATURES, run_signatures(scorer, root))
        write_json(root / "theirs.json", [{"id": n, "lines": v} for n, v in enumerate(passages)])
        commands.append(command("score", "theirs.json", "--name=theirs", folder=root))
    yield Feature(f"`score`, {both(verses)} verses", commands)


def repo_with_counts(folder, times):
    """This run's metrics, as if each test prompt had been there so many times."""
    root = folder / f"{times} times"
    shutil.copytree(paths.METRICS_FOLDER, root / paths.METRICS_FOLDER)
    (root / ".dvc").mkdir()
    for record in (paths.PARAMS, paths.PIPELINE, LOCK):
        shutil.copy(record, root)
    for model in RAPLY_CORPORA:
        file = root / paths.counts_file(paths.metrics_file(model))
        write_json(file, {key: each * times for key, each in json.loads(file.read_bytes()).items()})
    return root


def comparing(folder, _):
    roots = [repo_with_counts(folder, times) for times in (1, 10)]
    yield Feature(
        "`compare`, the run's prompts and ten times as many",
        [command("compare", *RAPLY_CORPORA, folder=root) for root in roots],
        [imported("compare"), *(call("compare", *RAPLY_CORPORA, folder=root) for root in roots)],
    )
    yield Feature(
        "`diff`, the run against its last commit",
        [command("diff", "HEAD")],
        [imported("diff"), call("diff", "HEAD")],
    )


def exporting(folder, _):
    yield Feature(
        "`export`, GPT-2",
        [command("export", "mitislurs", folder / "by command")],
        [imported("export"), call("export", "mitislurs", folder / "by python")],
    )


def mark_at_random(sheet):
    draws = random.Random(sheet.name)
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    for row in rows:
        row[-len(SCALES) :] = [draws.randint(s.lowest, s.highest or 1) for s in SCALES]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def rating(folder, _, count=20):
    commands, calls, filled = [], [], []
    every = choose_passages(songs("test"), 0, None, seed=0).verses
    for size, verses in enumerate(portions(every, count)):
        write_json(file := folder / f"{size}.json", {"verses": verses})
        systems, options = [f"a={file}", f"b={file}"], {"human": file, "verses": len(verses)}
        cold, python, marked = (folder / f"{use} {size}" for use in ("cold", "python", "marked"))
        commands.append(command("rate", "sheet", *systems, *flags(**options, into=cold)))
        calls.append(call("make_rating_sheets", systems, **options, into=python))
        filled.append(barsmith.make_rating_sheets(systems, **options, into=marked).sheets)
        for sheet in filled[-1]:
            mark_at_random(sheet)
    yield Feature(f"`rate sheet`, {both(count)} verses a system", commands[1:], warm(calls))
    yield Feature(
        "`rate tally` of those, three raters",
        [command("rate", "tally", *sheets) for sheets in filled[1:]],
        warm(call("tally_ratings", sheets) for sheets in filled),
    )


def muting(folder, studio, lines=16):
    texts, files = lyric_texts(folder, "mute", lines)
    yield Feature(
        f"`clean --mute`, {both(lines)} lines",
        [command("clean", file, "--mute") for file in files],
        warm(call("clean", text, mute=True) for text in texts),
        warm(studio.post("clean", before=text.split("\n"), mute=True) for text in texts),
    )


def writing_with_small_models(folder, _, bars=4):
    """Each command spends seconds on loading, so only Python writes the longer verse."""
    for model, switches in (("mitislurs", []), ("gan", ["--enhance"]), ("baseline", [])):
        yield Feature(
            f"`{' '.join(['write --model', model, *switches])}`, {both(bars)} bars",
            [command("write", OPENINGS[1], *switches, *flags(model=model, bars=bars, seed=0))],
            warm(
                call("write", opening, model, bars=size, enhance=bool(switches))
                for opening, size in zip(OPENINGS, (2, bars, 10 * bars), strict=False)
            ),
        )


# Those with a model come last, since the studio keeps what it loads.
GROUPS = (
    *(starting, analyzing, rhyming, reading, keeping_songs, prompting, comparing, exporting),
    *(rating, scoring, muting, writing_with_small_models),
)


def rows():
    with TemporaryDirectory() as scratch, serving(Path(scratch, "songs")) as studio:
        for group in GROUPS:
            (folder := Path(scratch, group.__name__)).mkdir()
            try:
                for feature in group(folder, studio):
                    yield from feature_rows([feature], studio)
            except Exception as error:  # in making the inputs
                yield FeatureRow(group.__name__, failure(error))
