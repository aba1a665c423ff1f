"""What TextGrid and ELAN files share: tiers of timed labels, only some of which hold the speech."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from wvexplorer.base.wording import listed
from wvexplorer.corpus.document import Document
from wvexplorer.corpus.readers.annotation.annotated import Heading, documents_of
from wvexplorer.corpus.readers.source import Source

_NOT_SPEECH = re.compile(
    r"(?<![a-z])(?:phon\w*|phn|ph|ipa|segments?|syll\w*|mau|kan|mas|ton(?:e|es|al|ic\w*)|tobi|pitch"
    r"|breaks?|gloss\w*|gl|gls|ge|gn|translat\w*|tradu\w*|übersetzung|ft[a-z]?|free|pos|ps|lemmas?|morph\w*|mb|msa|cf"
    r"|comments?|notes?|nt|ref|segnum|gest\w*|gaze|noises?|events?|misc)(?![a-z])"
)
_NOT_SPOKEN = re.compile(r"<[^<>]*>|\{[^{}]*\}|\[[^\[\]]*\]|\(\([^()]*\)\)|\([\d.]+\)|^(?:sil|sp|spn|pau|[#_])$")
_PAUSE = 0.5  # seconds that end a sentence, in a tier with a word to each label


@dataclass(eq=False)
class Tier:
    name: str
    labels: list[tuple[float, float, str]]  # start and end in seconds, or 0
    speaker: str = ""
    kind: str = ""
    parent: "Tier | None" = None
    coded: bool = False  # its labels come from a fixed list

    def text(self) -> str:
        spoken = [
            (start, end, text) for start, end, label in self.labels if (text := _NOT_SPOKEN.sub("", label).strip())
        ]
        by_word = sum(" " not in text and len(text) < 15 for *_, text in spoken) > 0.9 * len(spoken)
        parts, last_end = [], 0.0
        for start, end, text in spoken:
            parts += [" " if by_word and start - last_end < _PAUSE else "\n", " ".join(text.split())]
            last_end = end
        return "".join(parts[1:])


def tier_documents(tiers: list[Tier], source: Source) -> Iterator[Document]:
    texts = {tier: text for tier in tiers if (text := tier.text())}
    if wanted := source.options.tiers:
        patterns = [name.strip().casefold() for name in wanted.split(",")]
        chosen = [tier for tier in texts if any(fnmatchcase(tier.name.casefold(), each) for each in patterns)]
    else:
        chosen = _speech(texts)
    others = listed(list(dict.fromkeys(tier.name for tier in texts if tier not in chosen)))
    if others and not chosen:
        which = f"“{wanted}”" if wanted else "of speech"
        raise source.refuse(f"has no tier {which}; choose its tiers (--tiers) from {others}")
    if others:
        source.remark(f"these tiers were left out: {others}")
    heading = Heading(source.name)
    voices = {tier: (("tier", tier.name), ("speaker", tier.speaker)) for tier in chosen}
    return documents_of((heading, voices[tier], texts[tier] + "\n") for tier in chosen)


def _speech(texts: dict[Tier, str]) -> list[Tier]:
    """The tiers that neither annotate another, nor repeat it word by word."""
    likely = [tier for tier in texts if not tier.coded and not _NOT_SPEECH.search(f"{tier.name} {tier.kind}".lower())]
    kept: dict[Tier, Counter[str]] = {}
    for tier in sorted(likely, key=lambda tier: len(tier.labels)):
        words = Counter(re.findall(r"\w+", texts[tier].lower()))
        repeats = any(
            (words & other).total() > 0.8 * max(words.total(), other.total()) and len(tier.labels) > len(each.labels)
            for each, other in kept.items()
        )
        if not repeats and not any(above in likely for above in _ancestors(tier, len(texts))):
            kept[tier] = words
    return [tier for tier in texts if tier in kept]


def _ancestors(tier: Tier, most: int) -> Iterator[Tier]:
    """No more than `most`, should the parents run in a circle."""
    while tier.parent and (most := most - 1) >= 0:
        yield (tier := tier.parent)
