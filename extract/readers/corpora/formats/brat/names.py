"""brat's names hold only letters, digits, `_` and `-`, so `Life:Die` is written `Life_x3A_Die`."""

import re

ORIGINAL = ".kg"
# A final digit would be read as the number of a repeated role, and a repeated `Arg` as the role `Arg2`.
_UNSAFE = re.compile(r"[^A-Za-z0-9_-]|_(?=x)|^-|\d\Z|(?i:(?<=^ar)g\Z)")
_ESCAPE = re.compile(r"_x((?:10|[0-9A-F])?[0-9A-F]{0,4})_")


def escaped(name: str) -> str:
    return _UNSAFE.sub(lambda char: f"_x{ord(char[0]):X}_", name) or "_x_"


def unescaped(name: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)) if code[1] else "", name)
