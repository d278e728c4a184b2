import pytest

pytest.register_assert_rewrite("support_command", "support_holding", "support_samples")
