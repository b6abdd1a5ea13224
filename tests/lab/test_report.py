import base64
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import evo3d
from evo3d.lab.comparison_words import FROM_THE_START
from tests.storage.test_notebooks import NOTE, full_run


class Page(HTMLParser):
    def __init__(self, run, folder):
        super().__init__()
        self.tags, self.words = [], []
        run.export_report(folder / "report.html")
        self.feed((folder / "report.html").read_text("utf-8"))
        self.text = " ".join(filter(None, map(str.strip, self.words)))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def test_a_report_has_the_whole_investigation_and_users_text_stays_text(tmp_path):
    run = full_run()
    page = Page(run, tmp_path)
    assert NOTE in page.words
    assert page.all("script") == []
    wanted = [run.setup.experiment.question, "seed =oak", "Conclusion so", run.reports[1]]
    wanted += [run.comparison.findings["grazer_speed"].sentence, run.explanation("speed").sentence]
    wanted += ["Food was changed from 220 to 150", "unmatched", "Starting grazers (animals) 40 32"]
    assert [text for text in wanted if text not in page.text] == []


def test_it_needs_nothing_outside_itself_and_every_chart_has_words_and_a_table(tmp_path):
    page = Page(full_run(), tmp_path)
    addresses = [a[name] for _, a in page.tags for name in ("src", "href") if name in a]
    assert all(address.startswith(("data:", "#")) for address in addresses)
    order = [tag for tag, _ in page.tags]
    assert len(page.all("img")) > 12
    assert all(order[index + 1] == "table" for index, tag in enumerate(order) if tag == "img")
    for image in page.all("img"):
        assert image["alt"]
        assert ElementTree.fromstring(base64.b64decode(image["src"].split(",")[1])).tag.endswith(
            "svg"
        )
    assert len(page.all("caption")) == len(page.all("table"))
    assert all("scope" in heading for heading in page.all("th"))


@pytest.mark.parametrize(("experiment", "steps"), [("meadow", 0), ("predator-prey", 9000)])
def test_a_run_not_begun_or_extinct_has_a_report_too(experiment, steps, tmp_path):
    run = evo3d.start("meadow", experiment)
    run.step(steps)
    if steps:
        run.compare(3, 12)
    page = Page(run, tmp_path)
    assert ("Extinction: the last animal died" in page.text) == run.extinct
    assert "nan" not in page.text.split()


@pytest.mark.parametrize("changed_to_it", [False, True])
def test_repeats_are_a_finding_only_for_a_run_that_has_their_settings(tmp_path, changed_to_it):
    run, comparison = evo3d.start("meadow"), evo3d.start("meadow", "scarcity").compare(3, 1)
    run.step(5)
    run.change({"food": 30} if changed_to_it else {})
    run.pages.comparison = comparison
    text = Page(run, tmp_path).text
    assert (comparison.findings["grazers"].sentence in text) == changed_to_it
    assert (FROM_THE_START in text, "left out" in text) == (changed_to_it, not changed_to_it)
