"""Whether a suite's application contexts can be built anew in a warm JVM. Its other end is SpringContexts.java."""

import re
from itertools import chain
from pathlib import Path

from pitbridge.model.build import Suite

# A database in memory that has a name of its own can outlive its context, with what the original put into it.
_NAMED_DATABASE = re.compile(rb"jdbc:(h2:mem|hsqldb:mem|derby:memory|sqlite:file):")
_SETTINGS = (".properties", ".yml", ".yaml", ".xml", ".class")


def can_renew_contexts(suite: Suite) -> bool:
    entries = list(map(Path, suite.class_path))
    if suite.module_path or not any(entry.name.startswith("spring-test-") for entry in entries):
        return False
    files = (file for entry in entries if entry.is_dir() for file in entry.rglob("*") if file.suffix in _SETTINGS)
    given = repr([suite.system_properties, suite.jvm_arguments, suite.environment]).encode()
    return not any(map(_NAMED_DATABASE.search, chain([given], (file.read_bytes() for file in files if file.is_file()))))
