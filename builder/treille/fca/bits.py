"""Sets as arrays of 64-bit words, and the processor's instructions for them.

Words are signed, because numba turns a mix of signed and unsigned integers into floats.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import int64
from numba.core import cgutils

from treille.core.kernels import kernel
from treille.fca.kernels import inlined, instruction, pasted

Array = np.ndarray


def words_for(size: int) -> int:
    return (size + 63) // 64


def pack(sets: Array, members: Array, shape: tuple[int, int]) -> Array:
    """Bit sets, a row each, from the coordinates of the true cells of a matrix."""
    packed = np.zeros((shape[0], words_for(shape[1])), np.int64)
    _pack(sets.astype(np.int32, copy=False), members.astype(np.int32, copy=False), packed)
    return packed


def full_set(size: int) -> Array:
    return pack(np.zeros(size), np.arange(size), (1, size))[0]


def sizes_of(packed: Array) -> Array:
    return np.bitwise_count(packed.view(np.uint64)).sum(axis=1, dtype=np.int64)


def unpack(packed: Array) -> tuple[Array, Array]:
    """Bit sets as compressed rows: where each set starts, and all their members."""
    starts = np.zeros(len(packed) + 1, np.int64)
    np.cumsum(sizes_of(packed), out=starts[1:])
    members = np.empty(starts[-1], np.int32)
    _unpack(packed, starts, members)
    return starts, members


@kernel
def _pack(sets: Array, members: Array, packed: Array) -> None:
    for i in range(len(sets)):
        add(packed[sets[i]], members[i])


@kernel
def _unpack(packed: Array, starts: Array, members: Array) -> None:
    for i in range(len(packed)):
        list_members(packed[i], members[starts[i] :])


@inlined
def add(bits: Array, member: int) -> None:
    bits[member >> 6] |= 1 << (member & 63)


@inlined
def has(bits: Array, member: int) -> bool:
    return bits[member >> 6] >> (member & 63) & 1 != 0


@inlined
def copy(source: Array, target: Array) -> None:
    for w in range(len(source)):
        target[w] = source[w]


@inlined
def is_subset(part: Array, whole: Array) -> bool:
    outside = 0
    for w in range(len(part)):
        outside |= part[w] & ~whole[w]
    return outside == 0


@inlined
def first_added(before: Array, after: Array) -> int:
    """The least member of the second set that is not in the first, or -1."""
    for w in range(len(before)):
        if after[w] & ~before[w]:
            return 64 * w + lowest_bit(after[w] & ~before[w])
    return -1


@pasted
def list_members(bits: Array, room: Array) -> Array:
    """The members of a set, in order, written at the start of `room`."""
    size = 0
    for w in range(len(bits)):
        word = bits[w]
        while word:
            room[size] = 64 * w + lowest_bit(word)
            size += 1
            word &= word - 1
    return room[:size]


@inlined
def intersect(sets: Array, chosen: Array, universe: Array, common: Array) -> None:
    """Put in `common` what the chosen sets share: the derivation operator of a context."""
    copy(universe, common)
    for i in chosen:
        other = sets[i]
        for w in range(len(common)):
            common[w] &= other[w]


@instruction
def popcount(typing: Any, word: Any) -> Any:
    return int64(int64), lambda target, builder, signature, words: builder.ctpop(*words)


@instruction
def lowest_bit(typing: Any, word: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, words: Any) -> Any:
        return builder.cttz(*words, cgutils.false_bit)

    return int64(int64), generate


@instruction
def extract_bits(typing: Any, word: Any, mask: Any) -> Any:
    """The bits of a word that a mask selects, moved side by side to the low end."""

    def generate(target: Any, builder: Any, signature: Any, words: Any) -> Any:
        _, _, features = target.codegen().magic_tuple()
        if "+bmi2" not in features:
            return target.compile_internal(builder, _extract_bit_by_bit, signature, words)
        kind = ir.FunctionType(words[0].type, [word.type for word in words])
        pext = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pext.64")
        return builder.call(pext, words)

    return int64(int64, int64), generate


def _extract_bit_by_bit(word: int, mask: int) -> int:
    extracted = 0
    word &= mask
    while word:
        extracted |= 1 << popcount(mask & ((word & -word) - 1))
        word &= word - 1
    return extracted


@instruction
def take_ticket(typing: Any, counter: Any) -> Any:
    """Return counter[0] and add one to it, in one step, so that threads can share out work."""

    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cell = target.make_array(counter)(target, builder, arguments[0]).data
        return builder.atomic_rmw("add", cell, target.get_constant(int64, 1), "monotonic")

    return int64(counter), generate
