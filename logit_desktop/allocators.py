"""Settings for a process of our own, so that memory which is free goes back to the system."""

import ctypes
import os
import sys

# A setting of glibc's allocator.
M_ARENA_MAX = -8


def keep_little_spare() -> None:
    """Before any thread starts, and before polars is loaded."""
    if sys.platform == "linux":
        # Otherwise each thread gets a heap of its own, and every heap keeps a fit's worth of room.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
        # polars' allocator otherwise gives room back only when it is next used.
        conf = "background_thread:true,dirty_decay_ms:100,muzzy_decay_ms:0"
        os.environ.setdefault("_RJEM_MALLOC_CONF", conf)
