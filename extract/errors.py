"""The root of every error that a user can put right."""

from pydantic import ValidationError


class KgError(Exception):
    """Its message is one line that names the cause and the remedy."""


class InputError(KgError):
    """A file or record that cannot be read as it stands."""


def first_problem(error: ValidationError) -> str:
    """Name the first field that failed validation and say why, in one line."""
    problem = error.errors()[0]
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"{field.removeprefix('.')}: {message}" if field else message
