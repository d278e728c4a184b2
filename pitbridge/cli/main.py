"""Runs a command, and turns whatever ends it into a message and an exit code."""

import errno
import gc
import signal
import sys
import traceback
from typing import NoReturn

from cyclopts import CycloptsError

from pitbridge.cli.app import app
from pitbridge.runtime.errors import ExitCode, UserError
from pitbridge.text.printable import printable

_DISK_TROUBLES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)


def main() -> NoReturn:
    for name in ("SIGTERM", "SIGHUP"):
        # Under nohup a hang-up is ignored, and stays so.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Loading libraries and tables makes many objects and few cycles. Collecting takes a tenth of a short command.
    gc.set_threshold(100_000)
    code = _run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def _run(arguments: list[str]) -> int:
    try:
        code = app(_with_build_arguments(arguments), exit_on_error=False, print_error=False)
    except CycloptsError as error:
        return _fail(ExitCode.USAGE, f"{error}\nSee `pitbridge --help`, or --help after a command.")
    except UserError as error:
        return _fail(error.exit_code, str(error))
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from the verdicts so far.", file=sys.stderr)
        return ExitCode.INTERRUPTED
    except BrokenPipeError:
        return ExitCode.INTERRUPTED
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _DISK_TROUBLES:
            cause = f"cannot use {error.filename or 'the output folder'}: {error.strerror}"
            return _fail(ExitCode.USAGE, f"{cause}\nPut that right. The same command goes on from the verdicts so far.")
        traceback.print_exc()
        return _fail(ExitCode.BUG, "this is a bug in pitbridge\nPlease report it, with the lines above.")
    return int(code or ExitCode.DONE)


def _with_build_arguments(arguments: list[str]) -> list[str]:
    """What follows `--` belongs to the build tool."""
    if "--" not in arguments:
        return arguments
    place = arguments.index("--")
    return [*arguments[:place], *(f"--build-arguments={each}" for each in arguments[place + 1 :])]


def _fail(code: ExitCode, message: str) -> int:
    print("error:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return code
