"""The CPU time of `odds`, for everyday questions and for the hardest ones.

Run it with `python -m benchmarks.odds`. Start-up is left out, as it is in `play`.
"""

import io
import json
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from scarbook.app import Campaign
from scarbook.cli.output.console import Console
from scarbook.cli.running.shell import Shell
from scarbook.grammar.words import split_line

BRAWL = (
    "mara thug1 head, jo thug2 torso, kit thug3 arms, "
    "thug1-2 mara torso, thug3-4 jo arms, thug5-6 kit head"
)
CHOPWOOD = """
add Mara --die d6
add Jo --die d8
add Kit
add Thug --count 200
wear mara "Vest: 2 in 6 for torso (2 hits remain)"
wear mara "Cloak: 1 in 6 for torso, arms, legs (2 hits remain)"
add Wyrm --die d20 --parts "maw*, heart*, wings, tail, claws, coils" --wound-limit 6
wear wyrm "Scales: 3 in 6 for any body part (4 hits remain)"
wear wyrm "Curse: 1 in 6 for any body part (4 hits remain)"
wear wyrm "Gold: 1 in 6 for heart, coils, tail (4 hits remain)"
add Drake --like wyrm
add Titan --like wyrm --wound-limit 12
wear titan "Moss: 1 in 6 for maw, wings, tail (4 hits remain)"
wear titan "Chain: 1 in 6 for maw, heart, claws (4 hits remain)"
wear titan "Luck: 1 in 6 for any body part (4 hits remain)"
add Giant --like titan
"""
UNDERWORLD = """
add Ash --attack 4 --defence 3
add Ghoul --attack 3 --defence 2
arm ash Knife 2
wear ghoul "Hide: 1 coin"
add Hero --attack 12 --defence 10
arm hero Axe 5
wear hero "Plate: 4 coins"
add Rival --like hero
add Titan --attack 100 --defence 100
add Giant --like titan
"""
QUESTIONS = {
    ("chopwood", CHOPWOOD): {
        "A duel of two humans": "duel mara head, thug1 torso",
        "Two d20 monsters, six parts, three layers": "duel wyrm, drake",
        "The same in six layers, wound limit 12": "duel titan, giant",
        "A round of 3 attacks": "round mara thug1 head, thug1-2 mara torso",
        "A round of 4 attacks": "round mara thug1 head, jo thug2 arms, thug1-2 mara torso",
        "A round of 5 attacks": "round mara thug1 head, jo thug2 arms, thug1-3 mara torso",
        "A round of 9 attacks": f"round {BRAWL}",
        "A round of 200 attacks": "round thug1-200 wyrm maw",
    },
    ("underworld", UNDERWORLD): {
        "An attack of 4 coins against 2": "attack ash ghoul",
        "12 coins against 10, armed and armoured": "attack hero rival",
        "100 coins against 100": "attack titan giant",
    },
}


def run(shell: Shell, line: str) -> str:
    shell.console.stdout = out = io.StringIO()
    outcome = shell.execute(split_line(line))
    assert not outcome.status, outcome.error
    return out.getvalue()


def method(odds: dict[str, Any]) -> str:
    parts = {"odds": [odds], "aims": odds.get("aims", []), "finish": odds["to_the_finish"]}
    return "; ".join(
        f"{name} {min(each['trials'] for each in figures if each['trials'])} trials"
        if any(each["trials"] for each in figures)
        else f"{name} exact"
        for name, figures in parts.items()
        if figures
    )


def main() -> None:
    for (system, script), questions in QUESTIONS.items():
        with tempfile.TemporaryDirectory() as folder, closing(Shell(Console())) as shell:
            shell.use(Campaign.create(Path(folder) / "odds.scarbook", "Odds", system=system))
            for line in script.strip().splitlines():
                run(shell, line)
            for title, question in questions.items():
                seconds = []
                for _ in range(3):
                    start = time.process_time()
                    odds = json.loads(run(shell, f"odds --json {question}"))
                    seconds.append(time.process_time() - start)
                print(f"{title:<44} {sorted(seconds)[1]:.2f} s  {method(odds)}", *odds["notes"])


if __name__ == "__main__":
    main()
