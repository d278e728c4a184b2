"""Undoes what was measured while something else, such as an editor, was compiling into the build's folders."""

from contextlib import suppress

from pitbridge.model.settings import Settings
from pitbridge.store.export import Export
from pitbridge.store.input_files import class_digests, read_input_files
from pitbridge.store.journal import JOURNAL_FILE
from pitbridge.store.manifest import MANIFEST_FILE


class Checkpoint:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.move()

    def move(self) -> None:
        """To the store as it is now. The exports that it has must stay until the next move."""
        out = self._settings.out
        files = [out / MANIFEST_FILE, *out.glob(f"store/export-*/{JOURNAL_FILE}")]
        self._saved = {file: file.read_bytes() if file.exists() else None for file in files}

    def holds(self, export: Export) -> bool:
        """If the class files are no longer those of `export`, the store is put back."""
        stored = read_input_files(export.woven.folder)
        with suppress(FileNotFoundError):
            now = class_digests(export.woven.build.class_folders, self._settings.project)
            if stored and stored.classes.items() <= now.items():
                self.move()
                return True
        for file, content in self._saved.items():
            if content is None:
                file.unlink(missing_ok=True)
            elif file.parent.exists():
                file.write_bytes(content)
        return False
