"""The child process that parses documents. It answers one pickled request after another."""

import os
import pickle
import pkgutil
import signal
import sys
from contextlib import suppress

from extract.errors import InputError


def serve() -> None:
    """Each request is a function's name, its arguments and its time limit. The answer may be an error."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # in case a library prints
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            name, arguments, seconds = pickle.load(sys.stdin.buffer)
            parse = pkgutil.resolve_name(name)
            # The system ends this process after that much processor time, even inside a C library.
            signal.setitimer(signal.ITIMER_PROF, seconds)
            try:
                answer = parse(*arguments)
            except InputError as error:
                answer = error
            except Exception as error:  # parsers raise many built-in kinds on odd input
                answer = InputError(f"it cannot be parsed ({type(error).__name__}: {error}).")
            signal.setitimer(signal.ITIMER_PROF, 0)
            pickle.dump(answer, answers)
            answers.flush()
