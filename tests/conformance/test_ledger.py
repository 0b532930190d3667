"""The ledger, `why` and the statistics, which come from a game's tellings."""


def test_a_wound_is_in_the_ledger_until_it_heals_and_in_its_history_for_ever(play, game):
    play(game.miss.format("mara", "thug"), game.wound.format("mara", "thug"))
    (wound,) = play.wounds("thug")
    assert (wound["ruling"], wound["dealer"]) == (5, "Mara")
    play("heal thug")
    assert play.wounds("thug") == []
    (healed,) = play.json("injuries thug --all")["injuries"]
    assert (healed["ruling"], healed["healed_ruling"]) == (5, 6)


def test_why_gives_the_ruling_behind_a_wound_and_no_other(play, game):
    play(game.miss.format("mara", "thug"), game.wound.format("mara", "thug"))
    play("add Jo --pc", game.wound.format("thug", "jo"))
    why = play("why thug")
    assert [f"#{number}" in why for number in (4, 5, 7)] == [False, True, False]


def test_statistics_count_hits_and_not_misses(play, game):
    play(game.miss.format("mara", "thug"), game.wound.format("mara", "thug"))
    mara, thug = play.json("stats")["combatants"]
    assert (mara["hits_dealt"], thug["hits_taken"]) == (1, 1)
