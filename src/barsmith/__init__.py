"""Barsmith: a reproducible lab for rap lyric generation."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from barsmith.analysis.analyze import analyze as analyze
    from barsmith.api import clean as clean
    from barsmith.api import write as write
    from barsmith.experiments.compare import compare as compare
    from barsmith.experiments.outside import prompts as prompts
    from barsmith.experiments.outside import score as score
    from barsmith.experiments.seeds import run_seeds as run_seeds
    from barsmith.experiments.seeds import summarize_seeds as summarize_seeds
    from barsmith.lyrics.genius.fetching import fetch as fetch
    from barsmith.lyrics.reading import read as read
    from barsmith.profanity.lexicon import load_lexicon as load_lexicon
    from barsmith.profanity.matcher import Matcher as Matcher
    from barsmith.profanity.score import slur_score as slur_score
    from barsmith.publishing.export import export as export
    from barsmith.rating.sheets import make_rating_sheets as make_rating_sheets
    from barsmith.rating.tally import tally_ratings as tally_ratings
    from barsmith.registry import Shelf as Shelf
    from barsmith.reporting.diff import diff as diff
    from barsmith.rhyme.density import rhyme_density as rhyme_density
    from barsmith.rhyme.finder import rhymes as rhymes
    from barsmith.scaffold import init as init
    from barsmith.studio.server import serve_studio as serve_studio
    from barsmith.utils.errors import UserError as UserError

# Imported on first use, so that commands without a model never wait for torch.
_EXPORTS = {
    "UserError": "utils.errors",
    "read": "lyrics.reading",
    "fetch": "lyrics.genius.fetching",
    "load_lexicon": "profanity.lexicon",
    "Matcher": "profanity.matcher",
    "slur_score": "profanity.score",
    "rhyme_density": "rhyme.density",
    "analyze": "analysis.analyze",
    "rhymes": "rhyme.finder",
    "init": "scaffold",
    "prompts": "experiments.outside",
    "score": "experiments.outside",
    "compare": "experiments.compare",
    "run_seeds": "experiments.seeds",
    "summarize_seeds": "experiments.seeds",
    "diff": "reporting.diff",
    "make_rating_sheets": "rating.sheets",
    "tally_ratings": "rating.tally",
    "export": "publishing.export",
    "serve_studio": "studio.server",
    "Shelf": "registry",
    "write": "api",
    "clean": "api",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'barsmith' has no attribute {name!r}")
    return getattr(import_module(f"barsmith.{_EXPORTS[name]}"), name)
