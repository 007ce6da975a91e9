"""Markdown to HTML that is safe to show, whoever wrote it: no raw HTML, no images, no script links."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return urlsplit(url.partition("//")[0]).scheme in {"", "http", "https"}


_markdown = _Markdown("commonmark", {"html": False}).enable("table").disable("image")


def tokenize(text: str) -> list[Token]:
    return _markdown.parse(text)


def to_html(tokens: Sequence[Token]) -> str:
    for token in tokens:
        # Column alignment is written as a style attribute, which the content security policy forbids.
        token.attrs.pop("style", None)
    html: str = _markdown.renderer.render(tokens, _markdown.options, {})
    return html


def render(text: str) -> str:
    return to_html(tokenize(text))
