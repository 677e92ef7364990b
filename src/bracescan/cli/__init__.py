"""The `bracescan` command."""

import gc
import os
import sys

from bracescan.precompiled import load_command_modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

EXIT_BALANCED = 0
EXIT_FINDINGS = 1
EXIT_ERROR = 2
# The statuses that a shell reports for SIGINT and SIGPIPE.
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141

_SWITCH_INTERVAL_SECONDS = 0.0002  # A scanning thread needs the GIL only briefly, but would wait 5 ms for it.


def main() -> int:
    """Runs the command with process-wide optimizations that a library call must not make."""
    argv = sys.argv[1:]
    if any(argument.startswith("--scheduler") for argument in argv):
        return run_command(argv)
    gc.disable()
    load_command_modules("cli")
    sys.setswitchinterval(_SWITCH_INTERVAL_SECONDS)
    sys.modules.setdefault("dill", None)  # type: ignore[arg-type]  # multiprocess then uses pickle, and loads faster
    exit_status = run_command(argv)
    os._exit(exit_status)  # nothing is buffered, and interpreter shutdown takes longer than checking a file


def run_command(argv: Sequence[str]) -> int:
    """Runs the command line `argv` and returns its exit status."""
    from bracescan.cli.terminal import print_error  # `main` loads these faster.
    from bracescan.errors import BracescanError

    try:
        return _dispatch_command(argv)
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        return EXIT_BROKEN_PIPE
    except (BracescanError, OSError) as error:
        print_error(str(error))
    except Exception:  # Python exits with 1 on an uncaught exception, which equals EXIT_FINDINGS.
        sys.excepthook(*sys.exc_info())
    return EXIT_ERROR


def _dispatch_command(argv: Sequence[str]) -> int:
    from bracescan.cli.options import OPTION_GROUPS
    from bracescan.cli.parser import parse_arguments

    arguments = parse_arguments(argv)
    if any(option.long in arguments for option in OPTION_GROUPS["Information"]):
        from bracescan.cli.info_commands import run_info_command

        run_info_command(arguments)
        return EXIT_BALANCED

    from bracescan.cli.checking import run_check

    summary = run_check(arguments)
    if summary["errors"]:
        return EXIT_ERROR
    return EXIT_FINDINGS if summary["failed"] and "--write-baseline" not in arguments else EXIT_BALANCED
