"""From paths to files' bytes, through folders, compression and archives."""

import io
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, cast

from barsmith.lyrics.formats.folders import Paths, is_corpus, walk
from barsmith.lyrics.formats.plain_text import name_of, read_bytes
from barsmith.lyrics.formats.source_file import SourceFile, reading_as
from barsmith.utils.errors import UserError

_COMPRESSIONS = {
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ\0": "lzma",
    b"\x28\xb5\x2f\xfd": "zstd",
    **{b"BZh%d" % level: "bz2" for level in range(1, 10)},
}
_COMPRESSED = {".gz": "", ".bz2": "", ".xz": "", ".zst": "", ".tgz": ".tar"}
_PACKED = (*_COMPRESSED, ".zip", ".tar")
_DEEPEST = 4  # archives inside archives

Member = tuple[PurePosixPath, IO[bytes]]


def source_files(
    paths: Paths, suffixes: Collection[str], limit: int, dropped: Counter[str]
) -> Iterator[SourceFile]:
    """The files that are named, and those with one of these suffixes in folders and archives."""
    for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        files = [path]
        if in_folder := path.is_dir():
            inside = list(walk(path))
            files = [file for file in inside if _is_readable(file, suffixes)]
            if not files:
                raise UserError(
                    f"{path} holds no files to read; add some, such as .txt, .csv or .json"
                )
            dropped["unsupported_files"] += len(inside) - len(files)
        for file in files:
            source = SourceFile(name_of(file), file, read_bytes(file, limit), limit, in_folder)
            yield from unpack(source, suffixes, dropped)


def unpack(
    file: SourceFile, suffixes: Collection[str], dropped: Counter[str]
) -> Iterator[SourceFile]:
    """The file itself or all that is packed in it, which together must fit its limit."""
    room = file.limit

    def read(stream: IO[bytes]) -> bytes:
        nonlocal room
        data = stream.read(room + 1)
        room -= len(data)
        if room < 0:
            raise file.too_large()
        return data

    def contents(packed: SourceFile, depth: int) -> Iterator[SourceFile]:
        nonlocal room
        codec = next((c for mark, c in _COMPRESSIONS.items() if packed.data.startswith(mark)), None)
        archive = _is_archive(packed)
        if not codec and not archive:
            yield replace(packed, path=_uncompressed(packed.path))
            return
        if depth == _DEEPEST:
            raise UserError(f"{file.name} is packed over {_DEEPEST} levels deep; unpack it first")
        if depth and packed.suffix == ".tar" and not codec:
            room += len(packed.data)  # a tar file's members are its own bytes again
        with reading_as("an archive", packed):
            if codec:
                data = read(_decompress(codec, packed.data))
                inside = [replace(packed, path=_uncompressed(packed.path), data=data)]
            else:
                inside = [
                    SourceFile(f"{packed.name}/{path}", path, read(stream), file.limit, True)
                    for path, stream in _wanted(_members(packed), packed, suffixes, dropped)
                ]
        for member in inside:
            yield from contents(member, depth + 1)

    return contents(file, 0)


def _is_archive(file: SourceFile) -> bool:
    if file.suffix in (".zip", ".tar"):
        return True
    # Word and Excel files are zip archives too.
    return not file.suffix and file.data.startswith(b"PK\3\4") and b".rels" not in file.data


def _uncompressed(path: PurePath) -> PurePath:
    suffix = _COMPRESSED.get(path.suffix.lower())
    return path if suffix is None else PurePath(path.stem + suffix)


def _is_readable(path: PurePath, suffixes: Collection[str]) -> bool:
    suffix = _uncompressed(path).suffix.lower() or path.suffix.lower()
    return suffix in suffixes or suffix in _PACKED


def _decompress(codec: str, data: bytes) -> IO[bytes]:
    if codec == "zstd":  # not in the standard library
        stream = import_module("pyarrow").input_stream(memoryview(data), compression=codec)
    else:
        stream = import_module(codec).open(io.BytesIO(data))
    return cast(IO[bytes], stream)


def _members(archive: SourceFile) -> list[Member]:
    import tarfile
    import zipfile

    stream = io.BytesIO(archive.data)
    if archive.suffix == ".tar":
        tar = tarfile.TarFile(fileobj=stream)
        files = ((entry.name, tar.extractfile(entry)) for entry in tar if entry.isfile())
        return [(PurePosixPath(name), opened) for name, opened in files if opened]
    zipped = zipfile.ZipFile(stream)
    entries = (entry for entry in zipped.infolist() if not entry.is_dir())
    return [(PurePosixPath(entry.filename), zipped.open(entry)) for entry in entries]


def _wanted(
    members: list[Member], archive: SourceFile, suffixes: Collection[str], dropped: Counter[str]
) -> list[Member]:
    """The members that would be read if the archive were a folder."""
    names: dict[PurePosixPath, set[str]] = defaultdict(set)
    for path, _ in members:
        names[path.parent].add(path.name)
    corpus = [
        (path, stream)
        for path, stream in sorted(members, key=lambda member: member[0])
        if all(is_corpus(part.name, names[part.parent]) for part in (path, *path.parents))
    ]
    # pandas names the one member of songs.zip "songs".
    stem = archive.path.stem
    wanted = [(p, stream) for p, stream in corpus if _is_readable(p, suffixes) or str(p) == stem]
    dropped["unsupported_files"] += len(corpus) - len(wanted)
    return wanted
