"""Score each song's profanity, and build Raply's two corpora: Slurs and Mitislurs."""

import json
from math import ceil
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lyrics.song import SPLITS, load_songs, save_songs
from barsmith.profanity.corpus import Annotated, annotate, figures, score_quantile, totals
from barsmith.profanity.lexicon import load_lexicon, save_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_json
from barsmith.utils.model_files import saving_model_file

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

Corpus = dict[str, list[Annotated]]


def run(settings: "Settings") -> None:
    lexicon = load_lexicon(settings.lexicon)
    matcher = Matcher(lexicon)
    slurs = {
        split: [annotate(song, matcher) for song in load_songs(paths.split_file(split))]
        for split in SPLITS
    }
    threshold = settings.annotate.threshold
    if settings.annotate.quantile is not None:
        threshold = score_quantile(slurs["train"], settings.annotate.quantile)
    mitislurs = _mitigate(slurs, threshold)

    metrics = json.loads(paths.CORPUS_COUNTS.read_text(encoding="utf-8"))
    for name, corpus in ("slurs", slurs), ("mitislurs", mitislurs):
        metrics |= {f"{name}_{key}": value for key, value in totals(_pooled(corpus)).items()}
        for split, songs in corpus.items():
            save_songs(paths.split_file(split, paths.ANNOTATED / name), (s.song for s in songs))
            metrics[f"{name}_{split}_songs"] = len(songs)
    every, kept = _pooled(slurs), _pooled(mitislurs)
    metrics |= {
        "threshold": threshold,
        "share_kept": len(kept) / len(every),
        "songs_without_profanity": sum(not song.categories for song in every),
        "slur_score_q1": score_quantile(every, 0.25),
        "slur_score_median": score_quantile(every, 0.5),
        "slur_score_q3": score_quantile(every, 0.75),
    }
    write_json(paths.CORPUS_METRICS, metrics)
    write_json(
        paths.PROFANITY,
        {"signature": matcher.signature, "threshold": threshold} | figures(lexicon, every, kept),
    )
    with saving_model_file(paths.LEXICON) as draft:
        save_lexicon(draft, lexicon)
    print(f"Mitislurs keeps {len(kept):,} of {len(every):,} songs (slur score <= {threshold:.3g})")


def _mitigate(slurs: Corpus, threshold: float) -> Corpus:
    cleanest = {split: min(song.score for song in songs) for split, songs in slurs.items()}
    split, needed = max(cleanest.items(), key=lambda item: item[1])
    if needed > threshold:
        raise UserError(
            f"Mitislurs would have no {split} songs, as all score over {threshold:.3g}; add cleaner"
            f" songs, or set annotate.threshold to {ceil(needed * 1000) / 1000} or more"
            " and annotate.quantile to null"
        )
    return {split: [s for s in songs if s.score <= threshold] for split, songs in slurs.items()}


def _pooled(corpus: Corpus) -> list[Annotated]:
    return [song for songs in corpus.values() for song in songs]
