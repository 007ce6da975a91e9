"""The names that `view.hidden` accepts, read from the playground's own markup."""

from dataclasses import dataclass
from functools import cache
from html.parser import HTMLParser

from app.web.rendering import environment


@dataclass
class Hideable:
    label: str
    parents: tuple[str, ...]  # The panels around it, outermost first. Hiding one of them hides it too.


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, Hideable] = {}
        self._open: list[tuple[str, str | None]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if name := attributes.get("data-control"):
            label = attributes.get("data-control-label") or attributes.get("aria-label") or ""
            self.found[name] = Hideable(label, self._names_open())
        self._open.append((tag, name))

    def handle_endtag(self, tag: str) -> None:
        while self._open and self._open.pop()[0] != tag:  # Tags such as <input> never close.
            pass

    def handle_data(self, data: str) -> None:
        for name in self._names_open()[-1:]:
            self.found[name].label = self.found[name].label or data.strip()

    def _names_open(self) -> tuple[str, ...]:
        return tuple(name for _, name in self._open if name)


@cache
def hideable() -> dict[str, Hideable]:
    reader = _Reader()
    reader.feed(environment.get_template("playground.html").render(root="./", section=""))
    return reader.found
