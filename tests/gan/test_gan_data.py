import numpy as np
import pytest

from barsmith.conf.gan import DataSettings
from barsmith.gan.data.embeddings import Embeddings
from barsmith.gan.data.loaders import build_loaders, shuffled_lines
from barsmith.gan.data.news import SAMPLE, read_news
from barsmith.gan.data.terms import terms
from barsmith.gan.data.word2vec import learn_embeddings
from barsmith.gan.network.constants import BREAK, MARKERS, UNKNOWN
from barsmith.text.names import find_names
from barsmith.utils.errors import UserError

SETTINGS = DataSettings(
    name_share=0.9,
    generator_share=0.7,
    song_share=0.1,
    train_per_validation=10,
    context=3,
    vector_size=8,
    epochs=2,
    min_count=2,
)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("The kettles were boilin', all 24 of them!", "the kettle be boil all of them"),
        ("I'm told they don't", "i'm tell they don't"),
        ("I met Marla on the 3rd floor", "i meet on the floor"),
        ("... 99 ...", ""),
    ],
)
def test_cleaning_keeps_lemmas_and_stop_words(line, expected):
    assert " ".join(terms(line, {"marla"})) == expected


def test_names_are_nearly_always_capitalised_in_mid_line():
    lines = [
        "Then Marla said I'm late and I ran",
        "Rain fell on Marla by the Bank",
        "Down by the bank of the river",
        "STOP THE VAN",
        "Markets Close Higher",
    ]
    assert find_names(lines, 0.9) == {"marla"}
    assert find_names(lines, 0.5) == {"marla", "bank"}


def test_embeddings_repeat_and_survive_saving(tmp_path):
    lines = [["we", "ride"], ["we", "ride", "ride"], ["we", "walk"], ["we"]]
    first, second = (learn_embeddings(lines, SETTINGS, seed=3) for _ in range(2))
    second.save(tmp_path / "e")
    loaded = Embeddings.load(tmp_path / "e")
    assert loaded.words == [*MARKERS, "we", "ride"]
    assert loaded.encode(["ride", "walk"]) == [3, UNKNOWN]
    assert loaded.idf[2:].tolist() == [0, 1]  # log2(4 / 4), log2(4 / 2)
    assert np.array_equal(first.vectors, loaded.vectors)
    assert not np.array_equal(first.vectors, learn_embeddings(lines, SETTINGS, seed=4).vectors)


def test_a_corpus_without_a_repeated_word_is_refused():
    with pytest.raises(UserError, match="min_count"):
        learn_embeddings([["once"]], SETTINGS, seed=0)


def test_shuffling_keeps_songs_together():
    lines = shuffled_lines([[f"{song}a", f"{song}b"] for song in range(9)], 6, seed=0)
    assert [line.replace("a", "b") for line in lines[::2]] == lines[1::2]
    assert len(lines) == 6


def one_word_lines(start, count):
    return [[word] for word in range(start, start + count)]


def test_loaders_have_the_papers_shares_and_hold_validation_out():
    rap, songs, news = (one_word_lines(start, 1100) for start in (10_000, 20_000, 30_000))
    loaders = build_loaders(rap, songs, news, 50, SETTINGS, seed=0)
    train, held = (
        stream[stream != BREAK]
        for stream in (loaders.generator_train, loaders.generator_validation)
    )
    assert (len(train), len(held)) == (700, 70)
    assert (train >= 20_000).sum() == 70
    judged, judged_held = loaders.discriminator_train, loaders.discriminator_validation
    assert (len(judged), len(judged_held)) == (300, 30)
    assert (judged[:, :, 0] // 10_000 == [1, 3]).all()
    assert not set(train) & set(judged[:, 0, 0])

    prompts = loaders.adversarial_prompts
    seen = {*train, *judged.flat, *loaders.adversarial_lines.flat, *prompts.flat}
    assert not seen & {*held, *judged_held[:, :, 0].flat}
    assert [set(prompts[turn::3, 1] // 10_000) for turn in range(3)] == [{1}, {3}, {0}]
    assert (prompts[:, -1] == BREAK).all()


def test_too_little_news_is_refused():
    with pytest.raises(UserError, match=r"corpus\.news"):
        build_loaders(one_word_lines(2, 500), [], one_word_lines(2, 3), 600, SETTINGS, seed=0)


def test_the_sample_news_is_the_lee_corpus_until_files_are_added(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SAMPLE.mkdir(parents=True)
    (SAMPLE / "README.md").write_text("Nothing is kept here.")
    assert sum(map(len, read_news(SAMPLE))) > 2000
    (SAMPLE / "mine.txt").write_text("The council met today. It raised the rates.")
    assert read_news(SAMPLE) == [["The council met today.", "It raised the rates."]]
