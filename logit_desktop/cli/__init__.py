"""The `logit` command: arguments in, text or JSON out."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from logit_desktop.allocators import keep_little_spare
from logit_desktop.messages import OUT_OF_MEMORY, UserError

# Loading the libraries makes far more objects than Python's 700, and none of them is garbage.
OBJECTS_BETWEEN_COLLECTIONS = 200_000


def program() -> int:
    """`main`, as a process of its own."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    keep_little_spare()
    status = main()
    # Spares Python a last search through every object on its way out.
    gc.freeze()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        from logit_desktop.cli.commands import carry_out

        carry_out(arguments)
        sys.stdout.flush()
    except (UserError, MemoryError) as error:
        from logit_desktop.cli.text import notice_text

        notice = error.notice if isinstance(error, UserError) else OUT_OF_MEMORY
        print(f"logit: {notice_text(notice)}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
