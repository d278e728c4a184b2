"""Removes the secrets that earlier versions stored in an output folder."""

import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from pitbridge.runtime.errors import UsageError
from pitbridge.store.manifest import read_manifest, write_manifest

FIRST_FORMAT_WITHOUT_SECRETS = 4


def remove_old_secrets(out: Path, project: Path) -> None:
    """The export still opens afterwards. No new one would have reused what is removed."""
    store = out / "store"
    for logs in ("scratch", "watch"):
        shutil.rmtree(store / logs, ignore_errors=True)
    # The command itself says what is wrong with a manifest that cannot be read.
    with suppress(UsageError):
        manifest = read_manifest(out, project)
        if manifest is not None and manifest.format < FIRST_FORMAT_WITHOUT_SECRETS and manifest.targets:
            for copies in ("damaged", "base"):
                shutil.rmtree(store / copies, ignore_errors=True)
            (store / "unfinished-coverage").unlink(missing_ok=True)
            write_manifest(replace(manifest, targets="", inputs="", global_inputs={}), out, project)
