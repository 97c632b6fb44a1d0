import os

import pytest

from barsmith.lyrics.formats.plain_text import TEXT_LIMIT
from barsmith.studio.songs import SongFolder
from barsmith.utils.errors import UserError


@pytest.fixture
def songs(tmp_path):
    return SongFolder(tmp_path / "songs")


def texts(songs):
    return {path.name: path.read_text("utf-8") for path in songs.path.iterdir()}


def test_only_the_version_that_was_read_is_replaced(songs):
    first = songs.save("Mr. Rain", "one", None, "a").version
    songs.save("Mr. Rain", "two", first, "b")
    assert songs.save("Mr. Rain", "three", first, "a").name == "Mr. Rain 2"
    assert songs.save("Mr. Rain", "two", None, "c").name == "Mr. Rain 3"
    assert texts(songs) == {
        "Mr. Rain.txt": "two",
        "Mr. Rain 2.txt": "three",
        "Mr. Rain 3.txt": "two",
    }


def test_a_tab_replaces_its_own_last_save_unless_that_is_newer(songs):
    first = songs.save("rain", "one", None, "a", edits=1).version
    songs.save("rain", "one two", first, "a", edits=2)
    songs.save("rain", "one two three", first, "a", edits=3)
    songs.save("rain", "one two", first, "a", edits=2)
    assert texts(songs) == {"rain.txt": "one two three", "rain 2.txt": "one two"}


@pytest.mark.parametrize(
    ("data", "mode", "reason"),
    [
        ("あの雨".encode("shift_jis"), 0o644, "is not UTF-8"),
        ("дождь".encode("cp1251"), 0o644, "is not UTF-8"),
        (b"the final take", 0o444, "is read-only"),
    ],
)
def test_a_file_that_may_be_misread_or_is_read_only_stays(songs, data, mode, reason):
    file = songs.path / "rain.txt"
    file.write_bytes(data)
    file.chmod(mode)
    saved = songs.save("rain", "mine", songs.read("rain").version, "a")
    assert (saved.name, saved.reason, file.read_bytes()) == ("rain 2", reason, data)
    assert songs.save(saved.name, "mine too", saved.version, "a").name == "rain 2"


def test_a_file_from_windows_is_saved_in_its_place(songs):
    (songs.path / "rain.txt").write_bytes("café\r\nrain".encode("utf-8-sig"))
    song = songs.read("rain")
    songs.save("rain", f"{song.text}!", song.version, "a")
    assert texts(songs) == {"rain.txt": "café\nrain!"}


def test_a_song_reads_back_as_it_was_typed(songs):
    for text in "", "\n\n", " cafÃ© &amp; <b>\t\x0c\u2028🎤 \n", '{"lyrics": "a"}':
        assert songs.read(songs.save("rain", text, None, "a").name).text == text
    assert songs.read(songs.save("rain", "a\0", None, "a").name).text == "a\ufffd"


def test_a_deleted_song_is_saved_again(songs):
    first = songs.save("rain", "one", None, "a").version
    (songs.path / "rain.txt").unlink()
    songs.save("rain", "two", first, "a")
    assert texts(songs) == {"rain.txt": "two"}


def test_a_failed_save_leaves_the_song_as_it_was(songs, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    first = songs.save("rain", "one", None, "a").version
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(UserError, match="No space"):
        songs.save("rain", "two", first, "a")
    assert texts(songs) == {"rain.txt": "one"}


def test_new_songs_are_private_and_old_ones_keep_their_mode(songs):
    first = songs.save("rain", "one", None, "a").version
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
    (songs.path / "large.txt").write_bytes(b"a" * (TEXT_LIMIT + 1))
    assert (songs.search(), songs.read("link")) == ([], None)
    for name in "link", "folder", "binary", "large":
        assert songs.save(name, "mine", None, "a").name == f"{name} 2"
    assert (tmp_path / "outside.txt").read_text() == "private"
    with pytest.raises(UserError, match="already"):
        songs.rename("link 2", "link")


def test_a_file_is_no_folder_for_songs(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="--songs"):
        SongFolder(tmp_path / "file")
