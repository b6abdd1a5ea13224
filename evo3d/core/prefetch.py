"""Asking for memory ahead of time. It is only a hint, so it can change nothing but speed."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_CACHE_LINE = 64
_TO_WRITE, _KEEP_NEAR, _DATA = 1, 3, 1  # the arguments of llvm.prefetch


@intrinsic
def prefetch(_typing: Any, array: Any, row: Any) -> Any:
    """Fetch `array[row]`, of a one-dimensional array. A row that does not exist does no harm."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        word, byte = ir.IntType(32), ir.IntType(8).as_pointer()
        data = context.make_array(array)(context, builder, arguments[0]).data
        index = context.cast(builder, arguments[1], row, types.intp)
        start = builder.bitcast(builder.gep(data, [index]), byte)
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, context.get_abi_sizeof(data.type.pointee), _CACHE_LINE):
            line = builder.gep(start, [word(offset)])
            builder.call(hint, [line, word(_TO_WRITE), word(_KEEP_NEAR), word(_DATA)])
        return context.get_dummy_value()

    return types.void(array, row), generate
