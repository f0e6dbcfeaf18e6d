"""Keeping down the memory of a process that works beside others."""

import gc

import pyarrow as pa


def share_one_heap() -> None:
    """Make Arrow allocate as numpy does, so that each can use what the other has freed."""
    pa.set_memory_pool(pa.system_memory_pool())


def release_memory() -> None:
    """Give back to the system what has been freed. Taking it again costs time."""
    gc.collect()
    pa.default_memory_pool().release_unused()
