from barsmith.lyrics.prompts import choose_passages
from barsmith.lyrics.song import Song
from barsmith.text.copy_index import CopyIndex


def songs(*lengths):
    verses = [[f"verse {v} line {n}" for n in range(length)] for v, length in enumerate(lengths)]
    return [Song(None, None, None, [verse]) for verse in verses]


def test_the_first_couplets_open_the_verses():
    passages = choose_passages(songs(16, 20, 5, 17), None, 2, seed=0)
    assert [len(verse) for verse in passages.verses] == [16, 16]
    assert passages.couplets[:2] == [verse[:2] for verse in passages.verses]
    assert len({tuple(couplet) for couplet in passages.couplets}) == 8 + 10 + 2 + 8


def test_short_verses_are_compared_at_their_greatest_length():
    assert [len(verse) for verse in choose_passages(songs(8, 4, 8), 5, 5, 0).verses] == [8, 8]


def test_copying_is_seven_words_in_a_row_of_one_line(tmp_path):
    CopyIndex.of(["one two three four five six seven's eight", "nine ten"]).save(tmp_path / "i.npy")
    index = CopyIndex.load(tmp_path / "i.npy")
    assert index.copies("So: Two, three four five six sevens EIGHT")
    assert not index.copies("three four five six seven's eight")
    assert not index.copies("three four five six seven's eight nine")
    assert not index.copies("")
    assert not CopyIndex.of([]).copies("one two three four five six seven")
