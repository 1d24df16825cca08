"""The manual's links, examples and figures are true."""

import json
import random
import re
from contextlib import closing

import pytest

from companion import __version__
from companion.cli.parser import build_parser
from companion.rules.events import EVENTS
from companion.rules.report import report
from companion.store.record import read_record
from scripts.trials import prompt_study
from scripts.trials.benchmark.many_games import store_games
from scripts.trials.benchmark.subject import Subject
from tests.support import ROOT

PAGES = [ROOT / page for page in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "scripts/README.md")]
PAGES += sorted(ROOT.glob("docs/*.md"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_and_tool_that_is_named_exists(page):
    text = page.read_text()
    paths = re.findall(r"`((?:companion|hardware|kivy_ui|scripts|tests)/[\w./-]*)`", text)
    tools = [tool.replace(".", "/") for tool in re.findall(r"-m (scripts[\w.]*\w)", text)]
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [tool for tool in tools if not (ROOT / tool).is_dir() and not (ROOT / f"{tool}.py").exists()] == []


def test_the_scripts_page_has_every_tool():
    page = (ROOT / "scripts/README.md").read_text()
    tools = [tool.stem for tool in ROOT.glob("scripts/*/[a-z]*") if tool.parent.name != "requirements"]
    assert [tool for tool in tools if not re.search(rf"[`/]{tool}\b", page)] == []


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1] == __version__


def test_the_example_record_gives_the_example_state_and_every_event_is_described(tmp_path):
    page = (ROOT / "docs/record.md").read_text()
    (tmp_path / "game").write_text("".join(re.findall(r"```jsonl\n(.*?)```", page, re.DOTALL)))
    state = read_record(tmp_path / "game").timeline.positions[1].head.state
    assert report(state) == json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", page, re.MULTILINE))
    assert [tag for tag in EVENTS if f"`{tag}`" not in first_cells] == []


def test_the_readme_lists_every_command():
    commands = re.findall(r"^    ([a-z-]+)(?:  |$)", build_parser().format_help(), re.MULTILINE)
    assert sorted(re.findall(r"^\| `([a-z-]+)[ `](?!…)", PAGES[0].read_text(), re.MULTILINE)) == sorted(
        commands
    )


@pytest.mark.slow
@pytest.mark.parametrize("way", prompt_study.WAYS)
def test_the_prompt_figures_are_current_and_only_an_untold_knight_hides_a_call(way):
    means = prompt_study.study(prompt_study.GAMES, way)
    row = " | ".join([prompt_study.WAYS[way], *(f"{mean:.1f}" for mean in means.values())])
    assert f"| {row} |" in (ROOT / "docs/performance.md").read_text()
    assert (means["missed"] == 0) == (way != "no_knights")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["label", "picture", "table"])
def test_the_benchmarks_subjects_draw_a_roll_move_and_feel_a_touch(tmp_path, display, kind):
    store_games(tmp_path / "data", rolls=3, earlier=1)
    with closing(Subject(kind, tmp_path / "data", display | {"PYTHONPATH": str(ROOT)})) as subject:
        assert len(subject.touches(1, random.Random(1))) == 1
        assert subject.roll(random.Random(1)) > 0
        assert subject.megabytes() > 0
