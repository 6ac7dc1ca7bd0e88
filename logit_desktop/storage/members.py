"""A project's arrays as members of its file, and the app's values as the stored ones."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from logit_desktop.storage import stored

T = TypeVar("T")
AnyArray = NDArray[Any]
Bytes = NDArray[np.uint8]

PIECE_BYTES = 2**22
# One call of the JSON library holds the interpreter, and with it the window, until it returns.
TEXTS_PER_LINE = 10_000
_TYPES: dict[stored.ArrayType, np.dtype[Any]] = {
    "float64": np.dtype("<f8"),
    "int64": np.dtype("<i8"),
    "int32": np.dtype("<i4"),
    "seconds": np.dtype("<M8[s]"),
    "text": np.dtype(object),
    "bytes": np.dtype(np.uint8),
}


class Mismatch(ValueError):
    """The parts of a file contradict one another. Says how, in half a sentence."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Mismatch(otherwise)


def pieces(values: AnyArray, kind: stored.ArrayType) -> Iterator[bytes | memoryview]:
    """A member's bytes, a few million at a time."""
    flat = values.astype(_TYPES[kind], copy=False).ravel()
    if kind == "text":
        for start in range(0, len(flat), TEXTS_PER_LINE):
            texts = flat[start : start + TEXTS_PER_LINE].tolist()
            yield f"{json.dumps(texts, separators=(',', ':'))}\n".encode()
    else:
        content = flat.view(np.uint8)
        for start in range(0, len(content), PIECE_BYTES):
            yield content[start : start + PIECE_BYTES].data


class Packer:
    """Collects the arrays that the JSON refers to. It copies none of them."""

    def __init__(self, name_of: Callable[[AnyArray, stored.ArrayType], str] | None = None) -> None:
        self.members: dict[str, tuple[AnyArray, stored.ArrayType]] = {}
        self._name_of = name_of or (lambda *_: str(len(self.members)))

    def array(self, values: AnyArray, kind: stored.ArrayType = "float64") -> stored.Array:
        name = self._name_of(values, kind)
        self.members[name] = values, kind
        return stored.Array(name, kind, values.shape)

    def plain(self, value: object) -> Any:
        if is_dataclass(value):
            # msgspec would pass over a field that only the class has a value for.
            return {each.name: self.plain(getattr(value, each.name)) for each in fields(value)}
        return msgspec.to_builtins(value, enc_hook=self._simplified)

    def stored(self, value: object, kind: type[T]) -> T:
        """Field by field. It fails if the app's type has gained or lost one, and drops nothing."""
        return msgspec.convert(self.plain(value), kind)

    def _simplified(self, value: object) -> object:
        match value:
            case np.ndarray():
                return self.array(value, "float64" if value.dtype.kind == "f" else "int64")
            case np.generic():
                return value.item()
            case Mapping():
                return dict(value)
        raise TypeError(f"A project cannot hold a {type(value).__name__}")


class Unpacker:
    def __init__(self, members: Mapping[str, Bytes]) -> None:
        self._members = members
        self._texts: dict[str, AnyArray] = {}

    def array(self, array: stored.Array, kind: stored.ArrayType, *shape: int | None) -> AnyArray:
        """None in `shape` stands for any length."""
        require(array.member in self._members, "a part of it is missing or has been changed")
        content, dtype = self._members[array.member], _TYPES[kind]
        is_expected = len(shape) == len(array.shape) and all(
            wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)
        )
        require(array.type == kind and is_expected, "a part has the wrong type or size")
        if kind == "text":
            if array.member not in self._texts:
                self._texts[array.member] = _texts(content)
            values = self._texts[array.member]
        else:
            require(len(content) % dtype.itemsize == 0, "a part is cut short")
            values = content.view(dtype)
        require(len(values) == math.prod(array.shape), "a part is not of its stated size")
        return values.reshape(array.shape)

    def live(self, value: object, kind: type[T]) -> T:
        """The reverse of `Packer.stored`, for values whose only arrays are row numbers."""
        return msgspec.convert(msgspec.to_builtins(value), kind, dec_hook=self._rows)

    def _rows(self, _: type, array: object) -> AnyArray:
        return self.array(msgspec.convert(array, stored.Array), "int64", None)


def _texts(content: Bytes) -> AnyArray:
    parts = [np.empty(0, object)]
    for line in content.tobytes().splitlines():
        parts.append(np.array(msgspec.json.decode(line, type=list[str]), object))
    return np.concatenate(parts)
