import pytest

from tests.ui.driver import Key


@pytest.fixture
def answers(ui):
    given = []
    choices = [(label, lambda label=label: given.append(label)) for label in ("Yes", "No")]
    ui.bench.ask("Is it 100%s##so?", "Think first.", choices)
    ui.settle()
    return given


@pytest.mark.parametrize(("name", "expected"), [("0", ["Yes"]), ("1", ["No"]), ("cancel", [])])
def test_a_click_answers_once_and_closes_it(ui, answers, name, expected):
    assert ui.says("Is it 100%s##so?")
    ui.click(f"answer:{name}")
    assert answers == expected and "card:dialog" not in ui.widgets
    ui.click("step")
    assert ui.frame.step == 1


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([Key.enter], ["Yes"]),
        ([Key.tab, Key.enter], ["No"]),
        ([Key.left_arrow, Key.enter], []),
        ([Key.escape], []),
    ],
)
def test_keys_answer_it(ui, answers, keys, expected):
    for key in keys:
        ui.press(key)
    assert answers == expected and ui.bench.dialog is None


def test_nothing_else_can_be_done_meanwhile(ui, answers):
    ui.click("step")
    ui.press(Key.n)
    assert ui.frame.step == 0 and "card:dialog" in ui.widgets


def test_an_answer_may_ask_another_question(ui):
    ui.bench.ask("First", "", [("Next", lambda: ui.bench.ask("Second", "", [("Done", print)]))])
    ui.settle()
    ui.press(Key.enter)
    assert ui.says("Second") and not ui.says("First")
