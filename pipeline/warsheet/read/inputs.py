"""Find the inputs and the settings among the given files, folders, archives and crawls."""

import os
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, NamedTuple

from warsheet.diagnostics import Finding, Refusal
from warsheet.games.site import HOST
from warsheet.read.clutter import is_clutter, is_side_file, without_clutter
from warsheet.read.crawls import Sifted, in_a_crawl, sift_parquet, sift_stream
from warsheet.read.crawls.captures import apply_revisits, newest_tables, table_path, unused_tables
from warsheet.read.files import File, opened, printable, zip_members
from warsheet.read.kinds import CRAWLS, HEAD, STREAMED, Kind, kind_of
from warsheet.read.naming import absolute, numbered, with_folders
from warsheet.read.packing import Stream
from warsheet.system.workers import run_all

STDIN = "-"
SOURCES, CORRECTIONS = "sources.toml", "corrections.toml"
_TABLE = re.compile(r"\.csv(?:\.bak|\.old|\.orig|~)?$", re.IGNORECASE)

# Told the step, how much of it is done, and its size if that is known.
Progress = Callable[[str, int, int | None], None]


class Input(NamedTuple):
    """A file, a crawl's record, or the tables of an export."""

    name: str
    shown: str
    files: tuple[File, ...]
    is_export: bool = False

    @staticmethod
    def of(file: File) -> "Input":
        address = f" ({file.address})" if file.address and file.crawl else ""
        return Input(file.name + address, file.shown + address, (file,))

    def marked(self, mark: str) -> "Input":
        """The input under the name of one of its documents, such as `all.txt#2`."""
        return self._replace(name=self.name + mark, shown=self.shown + mark)


class Problem(NamedTuple):
    """A finding about a whole input, whose source is the path as the user gave it."""

    finding: Finding
    name: str  # the input's, in the dataset

    @staticmethod
    def of(finding: Finding, source: Input) -> "Problem":
        return Problem(finding._replace(source=source.shown), source.name)


@dataclass
class Discovery:
    inputs: list[Input] = field(default_factory=list)  # in the order given
    sources: list[File] = field(default_factory=list)  # each sources.toml
    nearby_sources: list[File] = field(default_factory=list)  # likewise, beside the files that were named
    corrections: list[File] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)  # about records, of no weight for the exit status
    foreign: Counter[str] = field(default_factory=Counter)  # documents passed over, by their container's name


def no_progress(_step: str, _done: int, _total: int | None) -> None:
    pass


@contextmanager
def discover(
    given: Iterable[str | File], ignore: Path | None = None, jobs: int = 1, progress: Progress = no_progress
) -> Iterator[Discovery]:
    """The inputs and settings at the given paths. Crawls' records can be read until the context ends."""
    with ExitStack() as stack:
        search = _Search(stack, jobs, progress)
        distinct: dict[str, File] = {}  # a file can be given by its name and by its folder
        for path in dict.fromkeys(given):
            for file in search.files_at(path, ignore):
                distinct.setdefault(absolute(file.shown), file)
        files = search.latest_captures(search.unpack(_named_apart(list(distinct.values()))))
        found = search.found
        found.sources += (file for file in files if file.base_name.lower() == SOURCES)
        found.nearby_sources += _sources_in(search.beside)
        found.corrections += (file for file in files if file.base_name.lower() == CORRECTIONS)
        found.inputs = _group([file for file in files if file.base_name.lower() not in (SOURCES, CORRECTIONS)])
        if not (found.inputs or found.problems or found.foreign):
            for path in search.paths:
                search.report(
                    path, Refusal("empty", "holds no files to read but settings, indexes or warsheet's own output")
                )
        yield found


def _named_apart(files: list[File]) -> list[File]:
    """The files, under names that differ. A table keeps its name, since its export is named as a whole."""
    others = [file for file in files if not _TABLE.search(file.base_name)]
    names = with_folders([file.name for file in others], [file.shown for file in others])
    renamed = {file: file._replace(name=name) for file, name in zip(others, names, strict=True)}
    return [renamed.get(file, file) for file in files]


def _sources_in(folders: set[Path]) -> Iterator[File]:
    for folder in sorted(folders):
        with suppress(OSError):
            for name in os.listdir(folder):  # noqa: PTH208, as a path for each of thousands of files is slow
                if name.lower() == SOURCES and (folder / name).is_file():
                    yield File(name, printable(str(folder / name)), str(folder / name))


class _Search:
    def __init__(self, stack: ExitStack, jobs: int, progress: Progress) -> None:
        self.found = Discovery()
        self.paths: list[File] = []
        self.beside: set[Path] = set()  # the folders of the files that were named
        self._revisits: list[File] = []
        self._stack, self._jobs, self._progress = stack, jobs, progress

    @cached_property
    def _folder(self) -> Path:
        """The temporary folder for the records that are kept of crawls."""
        return Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="warsheet-")))

    def report(self, file: File, refusal: Refusal) -> None:
        finding = Finding(refusal.code, str(refusal))
        self.found.problems.append(
            Problem.of(in_a_crawl(finding, file.address) if file.crawl else finding, Input.of(file))
        )

    def files_at(self, given: str | File, ignore: Path | None) -> list[File]:
        if isinstance(given, File):
            self.paths.append(given)
            return [given]
        path = Path(given)
        file = File("stdin" if given == STDIN else printable(path.name), printable(given), given)
        self.paths.append(file)
        if given != STDIN and path.is_dir():
            files = list(self._walk(path, ignore))
            if not files and path.resolve() != ignore:
                self.report(file, Refusal("empty", "holds no files to read"))
            return without_clutter(files)
        self.beside.add(path.parent)
        if given != STDIN and path.is_file():
            return [] if is_side_file(path.name) else [file]  # a shell's * names those too
        try:
            if given == STDIN:
                return self._from_pipe(file, sys.stdin.buffer)
            with opened(file) as pipe:
                return self._from_pipe(file, pipe)
        except Refusal as refusal:
            self.report(file, refusal)
            return []

    def _walk(self, root: Path, ignore: Path | None) -> Iterator[File]:
        def refuse(error: OSError) -> None:
            folder = File(printable(Path(error.filename).name), printable(error.filename), error.filename)
            self.report(folder, Refusal("unreadable", f"cannot be read: {error.strerror}"))

        for folder, folders, names in os.walk(root, onerror=refuse, followlinks=True):
            here = Path(folder)
            below = here.relative_to(root)
            barred = {ignore, *((root / above).resolve() for above in (below, *below.parents))}  # a link can loop
            folders[:] = sorted(n for n in folders if not is_clutter(n) and (here / n).resolve() not in barred)
            inside = "".join(f"{part}/" for part in below.parts)
            for path in (here / name for name in sorted(names) if not is_clutter(name)):
                if path.is_file() or not path.exists():  # a dangling link is reported; a socket is not opened
                    yield File(printable(inside + path.name), printable(str(path)), str(path))

    def _from_pipe(self, file: File, pipe: IO[bytes]) -> list[File]:
        """The files in a pipe. It cannot be read twice, so it is sifted at once or held in memory."""
        stream = Stream(pipe)
        kind = kind_of(stream.peek(HEAD))
        if kind not in STREAMED:
            return [file._replace(data=stream.read_whole())]
        sifted = Sifted(file, self._folder)
        with _noting_refusal(sifted):
            sift_stream(sifted, kind, stream, lambda done: self._progress(f"Scanning {file.name}", done, None))
        return self._accept(sifted)

    def unpack(self, files: list[File]) -> list[File]:
        """Archives give way to their members, and then crawls, which may lie in archives, to their records."""
        kinds = {file: _kind(file) for file in files}
        archives = [file for file in files if kinds[file] in (Kind.ZIP, Kind.TAR) and not file.crawl]
        members = {file: self._zip_members(file) for file in archives if kinds[file] is Kind.ZIP}
        members |= self._sift_all([(file, Kind.TAR) for file in archives if kinds[file] is Kind.TAR])
        kinds |= {member: _kind(member) for listed in members.values() for member in listed}
        files = [member for file in files for member in members.get(file, [file])]
        records = self._sift_all([(file, kinds[file]) for file in files if kinds[file] in CRAWLS])
        return [record for file in files if kinds[file] is not Kind.OWN_OUTPUT for record in records.get(file, [file])]

    def latest_captures(self, files: list[File]) -> list[File]:
        """The files, with revisits' dates and without the older captures of an export's tables."""
        files, unresolved = apply_revisits(files, self._revisits)
        for revisit in unresolved:
            self.report(
                revisit, Refusal("empty", "is a revisit of a record that no input holds; add the earlier crawl")
            )
        unused = dict(unused_tables(files, newest_tables(files)))
        self.found.notes += (Problem.of(finding, Input.of(file)) for file, finding in unused.items())
        return [file for file in files if file not in unused]

    def _zip_members(self, archive: File) -> list[File]:
        try:
            members = zip_members(archive)
        except Refusal as refusal:
            self.report(archive, refusal)
            return []
        members = [file for file in members if not any(map(is_clutter, file.name[len(archive.name) :].split("/")))]
        if not members:
            self.report(archive, Refusal("empty", "holds no files to read"))
        return without_clutter(members)

    def _sift_all(self, containers: list[tuple[File, Kind]]) -> dict[File, list[File]]:
        """Each container's files. Several are sifted in workers, and then progress counts whole containers."""
        if not containers:
            return {}
        in_workers = self._jobs > 1 and len(containers) > 1
        work = partial(_sift, self._folder, no_progress if in_workers else self._progress)
        taken = {}
        for sifted in run_all(work, containers, self._jobs, batch=1):
            taken[sifted.container] = self._accept(sifted)
            self._progress("Scanning", len(taken), len(containers))
        return taken

    def _accept(self, sifted: Sifted) -> list[File]:
        self.found.problems += (Problem.of(finding, Input.of(file)) for file, finding in sifted.problems)
        self._revisits += sifted.revisits
        self.found.foreign += Counter({sifted.container.crawl or sifted.container.name: sifted.foreign})
        return without_clutter(sifted.files)


def _kind(file: File) -> Kind:
    """The file's kind. One that cannot be opened counts as a document, and is reported when that is read."""
    if file.address is None:
        with suppress(Refusal), opened(file) as source:
            return kind_of(Stream(source).peek(HEAD), file.name)
    return Kind.DOCUMENT


@contextmanager
def _noting_refusal(sifted: Sifted) -> Iterator[None]:
    """Note a container's refusal among its problems, and keep the records that came before."""
    try:
        yield
    except Refusal as refusal:
        finding = Finding(refusal.code, str(refusal))
        if refusal.code == "unsupported-page":  # it is no crawl, so it has no foreign documents either
            sifted.foreign = 0
        sifted.problems.append((sifted.container, in_a_crawl(finding, None) if sifted.container.crawl else finding))
    except MemoryError:
        sifted.problems.append((sifted.container, Finding("over-limit", "needs more memory than there is")))


def _sift(folder: Path, progress: Progress, container: tuple[File, Kind]) -> Sifted:
    file, kind = container
    sifted = Sifted(file, folder)
    with _noting_refusal(sifted), opened(file) as source:
        size = Path(file.path).stat().st_size if file.member is None and file.data is None else None

        def tick(done: int) -> None:
            progress(f"Scanning {file.name}", done, size)

        if kind is Kind.PARQUET:
            sift_parquet(sifted, source, tick)
        else:
            sift_stream(sifted, kind, Stream(source), tick)
    return sifted


def _group(files: list[File]) -> list[Input]:
    """The CSV files of one folder are one export, and so are all crawls' tables from one folder of Wahapedia."""
    groups: dict[tuple[Callable[[list[File]], Input], object], list[File]] = defaultdict(list)
    for number, file in enumerate(files):
        if path := table_path(file):
            groups[_crawled_export, path.rpartition("/")[0]].append(file)
        elif _TABLE.search(file.base_name):
            groups[_saved_export, Path(file.shown).parent].append(file)
        else:
            groups[_document, number].append(file)
    inputs = [make(group) for (make, _), group in groups.items()]
    names = numbered(with_folders([source.name for source in inputs], [source.shown for source in inputs]))
    return [source._replace(name=name) for source, name in zip(inputs, names, strict=True)]


def _document(files: list[File]) -> Input:
    return Input.of(files[0])


def _saved_export(tables: list[File]) -> Input:
    folder = Path(tables[0].shown).parent
    name = tables[0].name.rpartition("/")[0] or printable(folder.resolve().name)
    return _export(name, str(folder), {file.name.rpartition("/")[2]: file for file in tables})


def _crawled_export(tables: list[File]) -> Input:
    """The export of these captures, named as a folder in its crawl, or by its address if it lies in several."""
    by_path = newest_tables(tables)
    folder = min(by_path).rpartition("/")[0]
    crawls = {(file.name.rpartition("#")[0], file.shown.rpartition("#")[0]) for file in tables}
    name, shown = crawls.pop() if len(crawls) == 1 else (HOST, HOST)
    return _export(name + folder, shown + folder, {path.rpartition("/")[2]: file for path, file in by_path.items()})


def _export(name: str, shown: str, tables: dict[str, File]) -> Input:
    files = (file._replace(name=f"{name}/{table}") for table, file in sorted(tables.items()))
    return Input(name, shown, tuple(files), is_export=True)
