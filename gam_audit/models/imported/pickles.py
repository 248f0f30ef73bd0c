"""Opening pickle and joblib files without running code from them.

Nothing that a file names is ever imported. Arrays and plain containers are rebuilt; an object of
a modelling library becomes a stand-in that has its class name and its attributes, and no
behaviour; any other name is refused. So a file also opens whichever version of its library wrote
it, and whether or not that library is installed.
"""

from __future__ import annotations

import bz2
import io
import lzma
import math
import pickle
import zlib
from collections import OrderedDict, defaultdict
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from gam_audit.errors import InputError

MAX_BYTES = 512 * 2**20

_DECOMPRESSORS: dict[bytes, Callable[[], Any]] = {
    **dict.fromkeys((b"x\x01", b"x\x5e", b"x\x9c", b"x\xda"), zlib.decompressobj),
    b"\x1f\x8b": lambda: zlib.decompressobj(wbits=31),
    b"BZh": bz2.BZ2Decompressor,
    b"\xfd7zXZ": lzma.LZMADecompressor,
    b"\x5d\x00": lzma.LZMADecompressor,
}
_LZ4 = b"\x04\x22\x4d\x18"
_LIBRARIES = (
    "interpret.",
    "sklearn.",
    "_loss.",
    "pygam.",
    "numpy.random.",
    "numpy.ma.",
    "pandas.core.indexes.",
    "pandas.arrays.",
    "pandas.core.arrays.",
    "pandas._libs.",
    "pandas.Index",
    "pandas.RangeIndex",
    "pandas.StringDtype",
    "pyarrow.lib.",
    "scipy.interpolate.",
    "joblib.numpy_pickle.NumpyArrayWrapper",
)
# Settings such as `dtype=np.float64` and `FunctionTransformer(np.log1p)` refer to these.
_MENTIONS = {
    f"{module}.{name}"
    for module, names in {
        "builtins": "bool float int object str list dict bytearray",
        "numpy": "ndarray memmap number bool float32 float64 int32 int64 log log1p sqrt",
        "numpy._core._multiarray_umath": "log log1p sqrt",
    }.items()
    for name in names.split()
}


def is_pickle(content: bytes) -> bool:
    return content.startswith((pickle.PROTO, b"ccopy_reg\n", _LZ4, *_DECOMPRESSORS))


def unpickle(content: bytes) -> object:
    """The data in a pickle or joblib file, compressed or not."""
    if content.startswith(_LZ4):
        raise InputError("It is compressed with LZ4. Save it with joblib.dump(..., compress=3).")
    try:
        if magic := next(filter(content.startswith, _DECOMPRESSORS), None):
            content = _DECOMPRESSORS[magic]().decompress(content, MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"It unpacks to more than the limit of {MAX_BYTES >> 20} MB.")
        return _Unpickler(io.BytesIO(content)).load()
    except InputError:
        raise
    except Exception:  # A damaged pickle can raise nearly anything.
        raise InputError("It is damaged or cut short.") from None


class StandIn:
    """An object's attributes under its class's name. Making one does nothing else."""

    def __init__(self, *args: object, **keywords: object) -> None:
        pass

    def __setstate__(self, state: object) -> None:
        if isinstance(state, dict):
            vars(self).update(state)

    def extend(self, items: object) -> None:
        """Some libraries subclass list or dict for bookkeeping that no reader needs."""

    def __setitem__(self, key: object, item: object) -> None:
        pass


def _dtype(code: str, *flags: object) -> np.dtype[Any]:
    return np.dtype(str(code), copy=True)


def _from_buffer(content: bytes, dtype: Any, shape: Any, order: Any, axes: Any = None) -> Any:
    flat = np.frombuffer(content, dtype)
    if axes is not None:
        return flat.reshape(shape).transpose(axes)
    return flat.reshape(shape, order=order)


_REBUILT: dict[str, Callable[..., object]] = {
    "numpy.dtype": _dtype,
    "numpy._core.multiarray._reconstruct": lambda *_: np.empty(0),
    "numpy._core.multiarray.scalar": lambda dtype, content: np.frombuffer(content, dtype)[0],
    "numpy._core.numeric._frombuffer": _from_buffer,
    "_codecs.encode": lambda text, _: text.encode("latin-1"),
    "copyreg._reconstructor": lambda cls, *_: cls(),
    "builtins.bytes": lambda: b"",
    "builtins.set": set,
    "builtins.frozenset": frozenset,
    "builtins.slice": slice,
    "collections.OrderedDict": OrderedDict,
    "collections.defaultdict": lambda *_: defaultdict(),
}
_OLD_NAMES = {"numpy.core": "numpy._core", "__builtin__": "builtins", "copy_reg": "copyreg"}


class _Unpickler(pickle._Unpickler):
    """Python's own unpickler, since the one written in C does not let us watch BUILD."""

    dispatch: ClassVar[dict[int, Callable[[Any], None]]] = dict(pickle._Unpickler.dispatch)
    stack: list[Any]

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.file = file

    def find_class(self, module: str, name: str) -> Any:
        path = f"{module}.{name}"
        for old, new in _OLD_NAMES.items():
            path = new + path.removeprefix(old) if path.startswith(f"{old}.") else path
        if path in _REBUILT:
            return _REBUILT[path]
        if path in _MENTIONS or path.startswith(_LIBRARIES):
            return type(name, (StandIn,), {"__module__": module})
        raise InputError(
            f"It refers to {path!r}, which is not on the allow-list, and nothing in it was run."
        )

    def build(self) -> None:
        target = self.stack[-2]
        if isinstance(target, np.dtype):
            # The saved flags could pass raw bytes off as objects, and the type code says enough.
            if self.stack.pop()[1] == ">":
                raise InputError("It holds big-endian arrays.")
            return
        if not isinstance(target, StandIn | np.ndarray):
            raise pickle.UnpicklingError("state for an object that takes none")
        target.__setstate__(self.stack.pop())
        if type(target).__name__ == "NumpyArrayWrapper":
            self.stack[-1] = self._joblib_array(target)

    dispatch[pickle.BUILD[0]] = build

    def _joblib_array(self, wrapper: Any) -> object:
        """joblib writes an array after its description: as bytes, or as a pickle of its own."""
        if wrapper.dtype.hasobject:
            return _Unpickler(self.file).load()
        if getattr(wrapper, "numpy_array_alignment_bytes", None):
            self.file.read(self.file.read(1)[0])
        content = self.file.read(math.prod(wrapper.shape) * wrapper.dtype.itemsize)
        return _from_buffer(content, wrapper.dtype, wrapper.shape, wrapper.order)
