"""A file or standard input as bytes and as lines, unpacked if it is gzip."""

import codecs
import gzip
import io
import os
import re
import select
import shutil
import stat
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from aspectstream.errors import UserError

STANDARD_INPUT = "-"
ENCODING_ADVICE = "name the file's encoding with --encoding, such as --encoding cp1252"

# UTF-32's little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNDECODED = re.compile("[\udc80-\udcff]")


class Source:
    def __init__(self, path: str | Path, stack: ExitStack) -> None:
        is_file = str(path) != STANDARD_INPUT
        self.name = str(path) if is_file else "standard input"
        self.suffix = Path(str(path).lower().removesuffix(".gz")).suffix
        self.stack = stack
        self._raw = stack.enter_context(open(path if is_file else 0, "rb", closefd=is_file))  # noqa: SIM115
        status = os.fstat(self._raw.fileno())
        self.is_pipe = not stat.S_ISREG(status.st_mode)
        self._size = status.st_size
        is_packed = self._raw.peek(2).startswith(b"\x1f\x8b")
        self._bytes: Any = stack.enter_context(gzip.GzipFile(fileobj=self._raw)) if is_packed else self._raw
        self.start: bytes = self._bytes.peek(64)[:64]

    def progress(self) -> float | None:
        return None if self.is_pipe or not self._size else self._raw.tell() / self._size

    def is_waiting(self) -> bool:
        """Whether reading on may have to wait for the program that feeds the pipe."""
        return self.is_pipe and not select.select([self._raw], [], [], 0)[0]

    def seekable(self) -> IO[bytes]:
        """The bytes, for the formats that keep their index at the end."""
        if self._bytes is self._raw and not self.is_pipe:
            return self._raw
        copy = self.stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(self._bytes, copy)
        copy.seek(0)
        return copy

    def text(self, encoding: str | None) -> IO[str]:
        """Bytes that the encoding lacks come through marked, for `is_undecoded`, so that their line can be named."""
        declared = next((name for mark, name in _BYTE_ORDER_MARKS.items() if self.start.startswith(mark)), None)
        if not (declared or encoding) and b"\0" in self.start[:4]:
            raise UserError(f"{self.name} is not UTF-8 text; if it is text, name its --encoding, such as utf-16-le")
        try:
            text = io.TextIOWrapper(self._bytes, declared or encoding or "utf-8", errors="surrogateescape", newline="")
        except LookupError:
            raise UserError(f"--encoding: {encoding} is not the name of a text encoding") from None
        return self.stack.enter_context(text)


def is_undecoded(text: str) -> bool:
    return not text.isascii() and bool(_UNDECODED.search(text))


@contextmanager
def reading(name: str | Path) -> Iterator[None]:
    """Turns what can go wrong in reading bytes into one line."""
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UserError(f"{name} is damaged or cut short: {error}") from None
    except OSError as error:
        raise UserError(f"{name}: {error.strerror or error}") from None
    except UnicodeError:
        raise UserError(f"{name} has bytes that its encoding does not allow; {ENCODING_ADVICE}") from None
