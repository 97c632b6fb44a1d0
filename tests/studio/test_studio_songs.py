import os

import pytest

from barsmith.studio.songs import SongFolder
from barsmith.utils.errors import UserError


@pytest.fixture
def songs(tmp_path):
    return SongFolder(tmp_path / "songs")


def texts(songs):
    return {path.name: path.read_text("utf-8") for path in songs.path.iterdir()}


def test_only_the_version_that_was_read_is_replaced(songs):
    _, first = songs.save("Mr. Rain", "one", None, "a")
    songs.save("Mr. Rain", "two", first, "b")
    assert songs.save("Mr. Rain", "three", first, "a")[0] == "Mr. Rain 2"
    assert songs.save("Mr. Rain", "two", None, "c")[0] == "Mr. Rain 3"
    assert texts(songs) == {
        "Mr. Rain.txt": "two",
        "Mr. Rain 2.txt": "three",
        "Mr. Rain 3.txt": "two",
    }


def test_a_song_reads_back_as_it_was_typed(songs):
    for text in "", "\n\n", " cafÃ© &amp; <b>\t\x0c\u2028🎤 \n", '{"lyrics": "a"}':
        assert songs.read(songs.save("rain", text, None, "a")[0]).text == text
    assert songs.read(songs.save("rain", "a\0", None, "a")[0]).text == "a\ufffd"


def test_a_deleted_song_is_saved_again(songs):
    _, first = songs.save("rain", "one", None, "a")
    (songs.path / "rain.txt").unlink()
    songs.save("rain", "two", first, "a")
    assert texts(songs) == {"rain.txt": "two"}


def test_a_failed_save_leaves_the_song_as_it_was(songs, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    _, first = songs.save("rain", "one", None, "a")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(UserError, match="No space"):
        songs.save("rain", "two", first, "a")
    assert texts(songs) == {"rain.txt": "one"}


def test_new_songs_are_private_and_old_ones_keep_their_mode(songs):
    _, first = songs.save("rain", "one", None, "a")
    file = songs.path / "rain.txt"
    assert (songs.path.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
    file.chmod(0o640)
    songs.save("rain", "two", first, "a")
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", ["../out", "/out", "a/b", "..\\out", ".hidden", "a\0", "é" * 121])
def test_no_name_leaves_the_folder(songs, name):
    songs.save("rain", "one", None, "a")
    for action in (
        lambda: songs.read(name),
        lambda: songs.save(name, "two", None, "a"),
        lambda: songs.rename("rain", name),
        lambda: songs.rename(name, "snow"),
    ):
        with pytest.raises(UserError, match="a song's name"):
            action()


def test_links_folders_and_other_files_are_no_songs(songs, tmp_path):
    (tmp_path / "outside.txt").write_text("private")
    (songs.path / "link.txt").symlink_to(tmp_path / "outside.txt")
    (songs.path / "folder.txt").mkdir()
    (songs.path / "binary.txt").write_bytes(b"a\0b")
    assert (songs.search(), songs.read("link")) == ([], None)
    for name in "link", "folder", "binary":
        assert songs.save(name, "mine", None, "a")[0] == f"{name} 2"
    assert (tmp_path / "outside.txt").read_text() == "private"
    with pytest.raises(UserError, match="already"):
        songs.rename("link 2", "link")


def test_a_file_is_no_folder_for_songs(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="--songs"):
        SongFolder(tmp_path / "file")
