"""Reads one YAML block of a lesson file, and traces each fault back to its line."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

import yaml
from pydantic import ValidationError

from app.errors import InputError, explain

_DEEPEST = 20


class LessonError(InputError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


class _Loader(yaml.CSafeLoader):
    """Plain data only. Words such as Yes, No and 2024-01-01 stay text."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        first: [(tag, pattern) for tag, pattern in resolvers if not tag.endswith("timestamp")]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
        if first not in set("yYoO")
    } | {"n": yaml.CSafeLoader.yaml_implicit_resolvers["~"], "N": []}


class Block:
    def __init__(self, text: str, opened_at: int) -> None:
        """`opened_at` is the number of the line above `text`, which names the block."""
        self.line = opened_at
        try:
            self._check_plain(text)
            loader = _Loader(text)
            self._root = loader.get_single_node()
            self._check_keys(self._root)
            self.value: Any = loader.construct_document(self._root) if self._root else {}
        except yaml.MarkedYAMLError as error:
            raise LessonError(
                self._line_at(error.problem_mark),
                f"{error.problem}. Check the indentation, and put quotes around text with a colon in it",
            ) from None
        except LessonError:
            raise
        except (yaml.YAMLError, ValueError) as error:
            raise LessonError(self.line, f"this block cannot be read: {str(error)[:100]}") from None

    def line_of(self, path: Sequence[str | int]) -> int:
        """The line of the deepest part of `path` that is written in the block."""
        node, line = self._root, self.line
        for part in path:
            if isinstance(node, yaml.MappingNode):
                found = [(key, value) for key, value in node.value if key.value == str(part)]
            elif isinstance(node, yaml.SequenceNode):
                found = [(item, item) for index, item in enumerate(node.value) if str(index) == str(part)]
            else:
                break
            if found:
                line, node = self._line_at(found[0][0].start_mark), found[0][1]
        return line

    @contextmanager
    def locating(self, *path: str | int) -> Iterator[None]:
        """Gives a line to a fault in the value at `path`. Messages start with the dotted name of a field."""
        try:
            yield
        except (InputError, ValidationError) as error:
            cause = explain(error)
            inside = error.errors()[0]["loc"] if isinstance(error, ValidationError) else ()
            named = cause.partition(":")[0].split(".")
            line = max(self.line_of([*path, *inside]), self.line_of([*path, *named]))
            raise LessonError(line, cause) from None

    def _line_at(self, mark: Any) -> int:
        return self.line + 1 + int(mark.line)

    def _check_plain(self, text: str) -> None:
        """Aliases can blow a small file up to gigabytes, and deep nesting overflows the parser's stack."""
        depth = 0
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            line = self._line_at(event.start_mark)
            if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
                raise LessonError(
                    line, "YAML aliases (*) and tags (!) are not allowed: put the text in quotes"
                )
            if depth > _DEEPEST:
                raise LessonError(line, f"this is nested more than {_DEEPEST} deep")

    def _check_keys(self, node: yaml.Node | None) -> None:
        """YAML would silently keep the last of two equal keys."""
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:
                    raise LessonError(self._line_at(key.start_mark), f"{key.value[:60]}: given twice")
                seen.add(str(key.value))
                self._check_keys(value)
        elif isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self._check_keys(item)
