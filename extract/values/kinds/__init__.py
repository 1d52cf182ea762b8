"""The kinds of value, one a file. A `Value` subclass that names its `kind` needs no listing here."""

import pkgutil
from collections.abc import Mapping
from importlib import import_module

from extract.values.value import Value

KINDS: Mapping[str, type[Value]] = {
    member.kind: member
    for module in pkgutil.iter_modules(__path__)
    for member in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(member, type) and issubclass(member, Value) and "kind" in vars(member)
}
"""Each class by the name that a domain knows it by."""
