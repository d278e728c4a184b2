"""Names for sets of mutants, as people type them."""

import re
from fnmatch import fnmatchcase


def names_class(name: str, class_name: str) -> bool:
    """With or without its package. It means the classes inside it too, and `*` stands for any characters."""
    wanted, (package, _, own) = name.replace("$", "."), class_name.replace("/", ".").rpartition(".")
    nested = own.split("$")
    spellings = [".".join(nested[start:end]) for end in range(1, len(nested) + 1) for start in range(end)]
    spellings += [f"{package}.{'.'.join(nested[:end])}" for end in range(1, len(nested) + 1)]
    return any(_matches(wanted, each) for each in spellings)


def names_method(name: str, class_name: str, method: str) -> bool:
    """`total`, `Cart.total` or `Cart#total()`. A lambda goes by the method around it, a constructor by `<init>`."""
    owner, _, wanted = re.sub(r"#|::", ".", name.removesuffix("()")).rpartition(".")
    return _matches(wanted, method) and (not owner or names_class(owner, class_name))


def _matches(pattern: str, name: str) -> bool:
    return fnmatchcase(name, pattern.replace("[", "[[]"))
