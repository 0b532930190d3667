from contextlib import closing

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from scarbook.cli.prompt.completer import Completer
from scarbook.cli.prompt.loop import PromptLoop
from scarbook.cli.root import run
from scarbook.cli.running.shell import Shell
from support.gm import Gm


def offered(gm, line):
    with closing(Shell()) as shell:
        shell.given = gm.location
        completer = Completer(PromptLoop(shell, input, physical=False))
        found = completer.get_completions(Document(line), CompleteEvent())
        return " ".join(each.text.strip() for each in found)


@pytest.fixture(scope="module")
def chopwood(tmp_path_factory):
    gm = Gm.new(tmp_path_factory.mktemp("completion") / "marsh.scarbook")
    gm(
        'add "Zoë Marsh" --pc',
        'add "Bog Wyrm" --parts "maw*, left wing"',
        "add Thug --count 3",
        "add Goblin --template",
        'wear zoe "Pot Lid: 3 in 6 for head (1 hit)"',
        "hit zoe legs",
        "hit zoe legs",
        'fight "The Ford" thug1 vs wyrm',
        "kill thug3",
    )
    return gm


@pytest.fixture(scope="module")
def underworld(tmp_path_factory):
    gm = Gm.new(tmp_path_factory.mktemp("completion") / "under.scarbook", "underworld")
    gm(
        "add Ash",
        "add King",
        "arm ash Knife 2",
        'wear ash "Leather coat: 1 coin"',
        "fight Platform ash vs king --abstract",
        'advantage ash "Greater numbers"',
        'advantage king "Home ground"',
    )
    return gm


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("du", "duel"),
        ("qu", "quit"),
        ("pla", ""),
        ("session ", "start end"),
        ("help rou", "round"),
        ("dice ", "physical auto"),
        ("status ", "bog-wyrm thug1 zoë-marsh thug2"),
        ("status ZOE", "zoë-marsh"),
        ("status wy", "bog-wyrm"),
        ('status "Bog W', "bog-wyrm"),
        ("status --pl", "--players"),
        ("status --at 1 th", "thug1 thug2"),
        ("revive ", "thug3"),
        ("add Imp --like g", "goblin"),
        ("add Imp --die d1", "d10 d12"),
        ("hit wyrm ", "maw left-wing"),
        ("h zoe ", "head torso arms"),
        ("heal zoe l", "legs"),
        ("hit zoe head on ", "pot-lid"),
        ("hit zoe head through w", ""),
        ("hit zoe head save ", ""),
        ("duel zoe m", "maw"),
        ("duel zoe maw,wyrm h", "head"),
        ("duel zoe maw 3, wyrm head with ", "maw left-wing"),
        ("round thug1 zoe head, th", "thug2"),
        ("round thug1-2 wyrm ", "maw left-wing"),
        ("round thug1 zoe head 3 i", "instinct"),
        ("repair zoe lid", "pot-lid"),
        ("stack zoe lid ", "chance hits"),
        ("give zoe lid b", "bog-wyrm"),
        ("why zoe p", "pot-lid"),
        ("fight Docks thug1 v", "vs"),
        ("replay f", "the-ford"),
        ("rule big", "big-fight"),
        ("rule big-fight ", "ordered opposed"),
        ("switch ", "main"),
        ("amend --reason Oops 8 hit wyrm m", "maw"),
        ("amend 8 st", "stack"),
        ("odds duel zoe maw, wy", "bog-wyrm"),
        ("hit nobody ", ""),
        ("frobnicate ", ""),
        ("attack ", ""),
    ],
)
def test_chopwood_offers_what_fits_next(chopwood, line, words):
    assert offered(chopwood, line) == words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("a ash ", "king"),
        ("attack ash king ", "with unarmed coins heads damage"),
        ("attack ash king with ", "knife unarmed"),
        ("attack ash king unarmed heads 1 ", ""),
        ("attack ash king unarmed heads 1 0 ", "coins damage"),
        ("initiative ash 2, ", "king"),
        ("initiative ash 2 ", "plus minus"),
        ("drop ash ", "knife leather-coat"),
        ("hit ash ", "light serious out"),
        ("goal ash k", "kill knockout"),
        ("flip ash ", "greater-numbers"),
        ("flip ash greater own ", "attack defence goal"),
        ("settle --spare k", "king"),
        ("du", ""),
    ],
)
def test_underworld_offers_what_fits_next(underworld, line, words):
    assert offered(underworld, line) == words


def test_file_names_are_offered_in_quotes_where_they_need_them(chopwood, tmp_path):
    (tmp_path / "my party.csv").touch()
    (tmp_path / "maps").mkdir()
    assert offered(chopwood, "import roster m") == 'maps/ "my party.csv"'


@pytest.mark.parametrize("name", ["Unit 7-9", "D'Arcy & Co.", "Squad 1 2", "李 雷", "$(id) `x`"])
def test_the_word_offered_for_a_name_means_that_combatant(gm, name):
    gm(f'add "{name}"')
    word = offered(gm, "kill ")
    assert word.replace("-", "").isalnum()
    assert gm.who(word)["name"] == name


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("inj", "injure injuries"),
        ("injuries th", "thug1 thug2"),
        ("duel zoe maw, wyrm t", "torso"),
        ("add Imp --wo", "--wound-limit"),
        ("import roster ", ""),
    ],
)
def test_a_shell_is_offered_the_same_words(chopwood, monkeypatch, capsys, line, words):
    typed = ["scarbook", "-c", chopwood.location, *line.split(" ")]
    monkeypatch.setenv("_SCARBOOK_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "\n".join(typed))
    monkeypatch.setenv("COMP_CWORD", str(len(typed) - 1))
    with pytest.raises(SystemExit):
        run([])
    assert capsys.readouterr().out.split() == words.split()
