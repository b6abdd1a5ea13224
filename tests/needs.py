"""Tests that need something from the machine skip without it, but never in CI."""

import os

import pytest


def need(condition, reason):
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must not skip this test: {reason}")
    pytest.skip(reason)
