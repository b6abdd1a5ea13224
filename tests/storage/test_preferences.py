import pytest

from evo3d.storage.preferences import (
    Preferences,
    load_preferences,
    preferences_path,
    save_preferences,
)


def test_preferences_persist():
    save_preferences(Preferences(theme="dark", scale=1.5))
    assert load_preferences() == Preferences(theme="dark", scale=1.5)


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b'{"scale": 900}', b"[" * 100_000])
def test_damaged_preferences_give_the_defaults_and_say_so(content, caplog):
    preferences_path().write_bytes(content)
    assert load_preferences() == Preferences()
    assert "unreadable" in caplog.text
