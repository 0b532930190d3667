"""The HTTP API, and each page of the table view, of a server that a program has started."""

import json
import subprocess
import sys
from contextlib import contextmanager

import httpx

from scarbook.app import Campaign
from scarbook.cli import do

PAGES = [
    *("/", "/?fight=f4.1", "/fights", "/fights?page=1", "/fights/f4.1?step=2", "/combatants"),
    *("/combatants/c2.1", "/combatants/c2.1?all=1", "/recaps", "/recaps/1", "/recaps/all"),
]
GM_PAGES = [*PAGES, "/audit", "/audit?ruling=5", "/branches", "/branches?compare=main"]

with Campaign.create("web.scarbook", "Marsh", seed=1) as campaign:
    for line in ("session start", "add Mara --pc", "add Thug", "fight Docks mara vs thug"):
        do(campaign, line)


def use(links, client):
    def post(line, token, **headers):
        headers["Authorization"] = f"Bearer {token}"
        return client.post("/api/do", json={"line": line}, headers=headers)

    def refusal(answer):
        assert answer.json()["error"]
        return answer.status_code, answer.json()["code"]

    gm, mara = links["token"], links["seats"]["Mara"]["token"]
    once = {"Idempotency-Key": "first"}
    duel = post("duel mara arms 4, thug legs 1", gm, **once).json()
    assert duel["ruling"] == 5
    assert post("duel mara arms 4, thug legs 1", gm, **once).json() == duel
    assert post("status", mara).json()["ruling"] == 5
    assert refusal(post("rest 1", gm, **once))[0] == 422
    assert refusal(post("kill nobody", gm)) == (422, "unknown_name")
    assert refusal(post("undo", mara)) == (403, "forbidden")
    assert refusal(post("status", "0" * 32)) == (401, "unauthorised")
    assert refusal(post("x" * 1_000_001, gm)) == (413, "too_large")

    headers = {"Authorization": f"Bearer {mara}", "Prefer": "wait=0"}
    last = client.get("/api/changes?after=0", headers=headers).json()["changes"][-1]
    assert (last["action"], last["number"]) == ("ruling", 5)
    later = client.get(f"/api/changes?after={last['cursor']}", headers=headers)
    assert later.json() == {"changes": []}

    visit(client, links["console"], links["players"], links["seats"]["Mara"]["url"])


def visit(client, *addresses):
    for address in addresses:
        page = client.get(address)
        assert (page.status_code, "Marsh" in page.text) == (200, True), address


@contextmanager
def started(*words):
    scarbook = [sys.executable, "-m", "scarbook.cli", "-c", "web.scarbook"]
    command = [*scarbook, *words, "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            links = json.loads(server.stdout.readline())
            here = f"http://127.0.0.1:{links['port']}"
            with httpx.Client(base_url=here, timeout=60, trust_env=False) as client:
                yield links, client
        finally:
            server.kill()


with started("open", "--no-browser") as (links, client):
    use(links, client)

with started("serve") as (links, client):
    token = links["gm"].partition("?")[2]
    visit(client, *PAGES, *(f"/gm{each}{'&' if '?' in each else '?'}{token}" for each in GM_PAGES))
