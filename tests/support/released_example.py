"""Plays the example plug-in of 1.1.0, which is a program that followed the docs of its day.

It runs in a process of its own, as today's example has the same name. It prints what it saw.
"""

import json

from support.gm import Gm, scarbook
from support.web import Served, words

demo = scarbook("demo", "--system", "hitpoints")
gm = Gm("demo/hitpoints.scarbook")
seen = {"demo": demo.out + demo.err, "amend": gm("amend --yes 6 attack mara ogre 2")}
seen["ogre"] = gm.who("ogre")
seen["recap"] = gm("add Troll --hp 30 --hidden", "recap")
seen["roster"] = gm.attempt("import roster -", stdin="name\nBo\n").err
seen["verify"] = gm.json("verify")
with Served(gm) as served:
    pages = served.crawl("/") | served.crawl(served.gm_link)
seen["statuses"] = sorted({page.status_code for page in pages.values()})
seen["table"] = words(pages["/"])
print(json.dumps(seen))
