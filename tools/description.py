"""The README as PyPI shows it, where no relative link or picture works."""

import re

INSTALL = "```sh\npip install rummikub-core\n```"
_FOR_A_CHECKOUT = re.compile(r"<!-- checkout -->.*?<!-- /checkout -->", re.DOTALL)
_LIST_OF_PAGES = re.compile(r"(?<=^## Docs\n).*?(?=^## |\Z)", re.DOTALL | re.MULTILINE)
_RELATIVE_LINK = re.compile(r"(!?)\[([^\]]*)\]\((?!https?://)([^)#]*)(#[^)]*)?\)")


def description(readme, manual=None):
    """Point links at the manual's address. With no address, a link keeps its words and a picture is left out."""

    def relink(link):
        picture, words, path, anchor = link.groups("")
        page = "docs/changelog.md" if path == "CHANGELOG.md" else path
        if manual and page.startswith("docs/"):
            return (
                f"{picture}[{words}]({manual.rstrip('/')}/{page.removeprefix('docs/').replace('.md', '.html')}{anchor})"
            )
        return "" if picture else words

    text = _FOR_A_CHECKOUT.sub(INSTALL, readme)
    if not manual:
        text = _LIST_OF_PAGES.sub("\nThe manual is in the `docs` folder of the source distribution.\n\n", text)
    return _RELATIVE_LINK.sub(relink, text)
