import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support_command", "support_holding", "support_samples", "support_scripted")

# The same examples on every run, and no time limit for a busy machine to break.
settings.register_profile("seeded", derandomize=True, deadline=None)
settings.load_profile("seeded")
