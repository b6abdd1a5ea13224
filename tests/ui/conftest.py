import pytest

from tests.ui.driver import Driver


@pytest.fixture
def drive():
    """Makes a Driver. ImGui has one current context, so each one closes the one before."""
    made = []

    def make(*arguments, **options):
        if made:
            made.pop().close()
        made.append(Driver(*arguments, **options))
        return made[0]

    yield make
    if made:
        made.pop().close()


@pytest.fixture
def ui(drive):
    return drive()
