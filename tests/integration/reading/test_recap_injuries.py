"""A recap tells what healed, what scarred and who fought hurt."""


def tallies(gm):
    (chapter,) = gm.json("recap")["chapters"]
    return {
        each["heading"]: [
            (e["name"], [line["text"] for line in e["lines"]]) for e in each["entries"]
        ]
        for each in chapter["tallies"]
    }


def test_a_wound_that_hinders_mends_and_scars(gm):
    gm("add Mara --pc", "add Jo --pc", "add Thug", "hit mara arms", "injure jo Doom --secret")
    gm("drawback mara arms Weak --minus 1", 'heal mara arms --in 9 --scar "A white seam"')
    gm("round thug jo legs 4, mara thug legs 1", "end", "rest 2w")
    gm("calendar gregorian --today 2000-03-01")
    assert tallies(gm) == {
        "Fought hurt": [("Mara", ["with wounded arms (-1), in Fight 1"])],
        "New scars": [("Mara", ["A white seam"])],
    }
    told = gm("recap")
    assert "Healed: Mara's arms" in told
    assert "16 February 2000 to 1 March 2000" in told
    assert "Doom" not in told
    assert "Doom" in gm("recap --secrets")


def test_a_month_keeps_its_name_while_its_namesake_hides(gm):
    gm('add "Frost Giant" --hidden', 'calendar "Frost 30" --today "2 Frost 10"')
    assert gm.json("status --players")["date"] == "2 Frost 10"
