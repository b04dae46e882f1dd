"""The labels of the site that others may cite, which the API listing holds."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
_LABEL = re.compile(
    r"^(?:\(|:name: )((?:rule|ruling|example|question|editions?|violation)-[\w-]+)(?:\)=)?$", re.MULTILINE
)


def labels():
    return sorted(label for page in DOCS.glob("*.md") for label in _LABEL.findall(page.read_text(encoding="utf-8")))
