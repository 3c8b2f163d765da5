"""Show a file's bytes in hexadecimal, as the `od` command does."""

from dataclasses import dataclass
from pathlib import Path

from helpers.idx import open_unzipped


@dataclass(frozen=True, repr=False)
class HexDump:
    """`str()` gives plain text. A notebook shades each byte by its value."""

    data: bytes
    offset: int
    width: int

    def _layout(self, cells: list[str]) -> str:
        lines = [
            f"{self.offset + start:07d}" + "".join(cells[start : start + self.width])
            for start in range(0, len(cells), self.width)
        ]
        return "\n".join([*lines, f"{self.offset + len(cells):07d}", ""])

    def __repr__(self) -> str:
        return self._layout([f" {byte:02x}" for byte in self.data])

    def _repr_html_(self) -> str:
        text = self._layout([_shaded(byte) for byte in self.data])
        # The letters shrink with the window, so that a line of 28 bytes stays one line.
        letters = 7 + 3 * self.width
        size = f"min(var(--jp-code-font-size, 14px), {160 / letters:.2f}cqw)"
        style = f"margin:0;padding:0;white-space:pre;word-break:normal;font-size:{size}"
        style += ";line-height:1.3;background-color:white;color:#666"
        return f'<div style="container-type:inline-size"><pre style="{style}">{text}</pre></div>'


def _shaded(byte: int) -> str:
    if byte == 0:
        return " 00"
    paper, ink = f"#{255 - byte:02x}{255 - byte:02x}{255 - byte:02x}", "black"
    if byte > 138:
        ink = "white"
    return f'<span style="background-color:{paper};color:{ink}"> {byte:02x}</span>'


def hexdump(path: str | Path, *, offset: int = 0, length: int = 256, width: int = 16) -> HexDump:
    """Dump `length` bytes from `offset` on, `width` to a line. A gzip file is unzipped first."""
    if offset < 0 or length < 0 or width < 1:
        raise ValueError("offset and length must be 0 or more, and width must be 1 or more.")
    with open_unzipped(Path(path).expanduser()) as file:
        if offset:
            file.seek(offset - 1)
            if not file.read(1):
                raise ValueError(f"offset {offset:,} is past the end of {path}.")
        return HexDump(file.read(length), offset, width)
