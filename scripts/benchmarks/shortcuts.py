"""Runs pitbridge without one of the screen's shortcuts, so that what it saves can be timed.

time python scripts/benchmarks/shortcuts.py direct-calls reduce --all --fresh
"""

import sys
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from pitbridge.cli import main
from pitbridge.judging.build_state import BuildState
from pitbridge.judging.kills import Doubt, KillCheck
from pitbridge.jvms import clean_jvms, test_jvms, wire, worker

WITHOUT: dict[str, list[Any]] = {
    "nothing": [],
    "direct-calls": [
        patch.object(
            worker,
            "encode_trial",
            lambda trial, *swap: wire.encode_trial(replace(trial, may_call_directly=False), *swap),
        )
    ],
    "quick-compiler": [patch.object(each, "QUICK", ()) for each in (test_jvms, clean_jvms)],
    # Each kill whose test reads a static field must then recur in a new class loader.
    "digests": [patch.object(BuildState, "differing", lambda state, tests, _: state.settings_read_by(tests))],
    # A mutant that would get a new class loader or context gets a clean JVM.
    "new-loaders": [patch.object(KillCheck, "anew", lambda _, tests, *__: Doubt(tests[-1], "it needs new state"))],
}

if __name__ == "__main__":
    for each in WITHOUT[sys.argv.pop(1)]:
        each.start()
    main()
