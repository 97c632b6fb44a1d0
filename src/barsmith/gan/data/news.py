"""The discriminator's negative examples."""

from pathlib import Path

from gensim.test.utils import datapath

from barsmith.lyrics.formats.folders import walk
from barsmith.lyrics.prose import read_prose

SAMPLE = Path("data/sample/news")
_PASSAGE = 20  # sentences, about one article


def read_news(path: Path) -> list[list[str]]:
    """Passages of neighbouring sentences. The empty sample folder means gensim's Lee corpus."""
    if path == SAMPLE and not (path.is_dir() and any(walk(path))):
        path = Path(datapath("lee_background.cor"))
    sentences = read_prose(path)
    return [sentences[start : start + _PASSAGE] for start in range(0, len(sentences), _PASSAGE)]
