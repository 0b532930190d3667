"""Reading a chronicle's files."""

import json
import re
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.ids, self.links = set(), set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.ids.add(given.get("id"))
        self.links |= {given[each] for each in ("href", "src", "action") if each in given}


def dead_links(files):
    """Those that lead to no file of the site, or to no place in it. `files` are bytes by name."""
    pages = {name: Page(each.decode()) for name, each in files.items() if name.endswith(".html")}
    words = json.loads(re.search(r"const WORDS = (.*);", files["words.js"].decode())[1])
    links = {link for each in pages.values() for link in each.links}
    links |= {address for address, _, _ in words["pages"] + words["rulings"]}

    def leads(link):
        name, _, id = link.partition("#")
        return link.startswith("data:") or (name in files and (not id or id in pages[name].ids))

    return sorted(link for link in links if not leads(link))


def files_in(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}
