"""Cleans rap, songs and news into word vectors and the GAN's five loaders."""

from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.gan.data.loaders import build_loaders, shuffled_lines
from barsmith.gan.data.news import read_news
from barsmith.gan.data.terms import terms
from barsmith.gan.data.word2vec import learn_embeddings
from barsmith.lyrics.reading import read
from barsmith.lyrics.song import load_songs
from barsmith.lyrics.workspace import check_private
from barsmith.text.names import find_names

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    data, seed = settings.gan.data, settings.seed
    check_private(settings.corpus.songs)
    check_private(settings.corpus.news)
    corpora = (
        [song.lines for song in load_songs(paths.split_file("train"))],
        [song.lines for song in read(settings.corpus.songs).songs],
        read_news(settings.corpus.news),
    )
    texts = [shuffled_lines(documents, data.max_lines, seed) for documents in corpora]
    names = find_names((line for text in texts for line in text), data.name_share)
    cleaned = [[kept for line in text if (kept := terms(line, names))] for text in texts]

    embeddings = learn_embeddings([line for text in cleaned for line in text], data, seed)
    rap, songs, news = ([embeddings.encode(line) for line in text] for text in cleaned)
    loaders = build_loaders(rap, songs, news, len(embeddings.words), data, seed)
    embeddings.save(paths.EMBEDDINGS)
    loaders.save(paths.LOADERS)
    print(
        f"{len(embeddings.words):,} word vectors from {len(rap):,} rap lines, "
        f"{len(songs):,} song lines and {len(news):,} news sentences"
    )
