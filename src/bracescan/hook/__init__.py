"""The `bracescan-hook` command: checks what a coding agent has just changed."""

import gc
import os
import sys

from bracescan.precompiled import load_command_modules


def main() -> int:
    """Runs the hook without garbage collection or interpreter shutdown, which take longer than checking a file."""
    gc.disable()
    load_command_modules("hook")
    from bracescan.hook.command import run_hook

    exit_status = run_hook(sys.argv[1:])
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(exit_status)
