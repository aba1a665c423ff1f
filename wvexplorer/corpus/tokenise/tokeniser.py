"""The choices that turn text into words, and the spelling that they give each token."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, describe, option
from wvexplorer.corpus.tokenise import languages, splitting

NUMBER = "<number>"
PUNCTUATION, NUMERAL, STOP_WORD, ADDRESS = -2, -3, -4, -6  # why a token is dropped
REASONS = {PUNCTUATION: "punctuation", NUMERAL: "numbers", STOP_WORD: "stop words", ADDRESS: "web addresses"}

_SAME = {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_SAME |= dict.fromkeys("\u00ad\u0640\u200e\u200f\u2060\ufeff", "")  # they shape the line, not the word
_SHAPES = re.compile(
    "[ſﬅﬆ\ufb1d-\ufdf2\ufe70-\ufefc０-９Ａ-Ｚａ-ｚ\uff66-\uff9f]+"
)  # that NFKC gives their plain letters
# R rotunda, the e of uͤ, Greek apostrophes, and the hyphen of Fraktur.
_OLD_SHAPES = {"ꝛ": "r", "\u0364": "\u0308", "᾽": "'", "᾿": "'", "⸗": "-"}
_LIGATURES = {code: {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"} for code in ("fr", "la")}  # elsewhere, letters
_ARABIC_VOWELS = re.compile("[\u064b-\u0652\u0670\u06d6-\u06dc\u06df-\u06e4]")
_HEBREW_VOWELS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]")  # in Yiddish, they tell letters apart

# What a corpus or model means if it was stored without these options.
_UNRECORDED = {
    "language_rules": False,
    "addresses": True,
    "letter_shapes": True,
    "vowel_marks": True,
    "lemma_corrections": (),
}


@dataclass(frozen=True)
class TokeniserOptions(Options):
    tokeniser: str = option(
        "unicode",
        "Split into words",
        "How the text is cut into words; in already tokenised text, spaces part the words and a line is a sentence.",
        phrase={
            "unicode": "it was split at Unicode word boundaries",
            "whitespace": "it was split at spaces, with a sentence to a line",
        },
        choices={"unicode": "Automatically", "whitespace": "Already tokenised", "pattern": "By my own pattern"},
    )
    pattern: str = option(
        r"\w+(?:['-]\w+)*",
        "Pattern",
        "A regular expression that matches one word.",
        phrase="words were the matches of the regular expression {}",
        when={"tokeniser": ("pattern",)},
    )
    language: str = option(
        languages.DETECT,
        "Language",
        "Decides elision, sentence ends, letter case, lemmas and the built-in stop words.",
        phrase="",
        choices={languages.DETECT: "Automatic", **languages.NAMES},
    )
    lowercase: bool = option(
        True,
        "Lower-case",
        "Count “Liberty” and “liberty” as one word.",
        phrase={True: "words were lower-cased", False: "letter case was kept"},
    )
    punctuation: bool = option(
        False,
        "Keep punctuation",
        "Count punctuation marks as words.",
        phrase={True: "punctuation was kept", False: "punctuation was dropped"},
    )
    numbers: str = option(
        "keep",
        "Numbers",
        "What becomes of tokens such as 1848 and 3.5.",
        phrase={"merge": "all numbers were counted as one word", "drop": "numbers were dropped"},
        choices={"keep": "Keep", "merge": "Count all as one word", "drop": "Drop"},
    )
    stop_words: bool = option(
        False,
        "Drop stop words",
        "Drop the language's function words, such as “the” and “of”.",
        phrase={True: "function words were dropped"},
    )
    stop_list: tuple[str, ...] = option(
        (), "Own stop list", "Further words to drop.", phrase="a stop list was applied ({})", advanced=True
    )
    variants: tuple[str, ...] = option(
        (),
        "Variant spellings",
        "Spellings to count as another, each written like queene=queen.",
        phrase="variant spellings were merged ({})",
        advanced=True,
    )
    unit: str = option(
        "form",
        "Count",
        "Lemmas come from the files where they have them, and otherwise from a dictionary.",
        phrase={"lemma": "lemmas were counted", "lemma_pos": "lemmas were counted by part of speech"},
        choices={"form": "Word forms", "lemma": "Lemmas", "lemma_pos": "Lemmas with part of speech"},
    )
    phrases: bool = option(
        False,
        "Join frequent phrases",
        "Count pairs such as “New York” as one word, new_york.",
        phrase={True: "frequent pairs of words were joined"},
    )
    phrase_min_count: int = option(
        10,
        "Phrase count",
        "How often a pair must occur to be joined.",
        phrase="a pair needed {} occurrence{s}",
        low=1,
        advanced=True,
        when={"phrases": (True,)},
    )
    phrase_threshold: float = option(
        0.5,
        "Phrase strength",
        "The normalised PMI that a pair needs to be joined; higher joins fewer.",
        phrase="its normalised PMI had to reach {}",
        low=0,
        high=1,
        advanced=True,
        when={"phrases": (True,)},
    )
    language_rules: bool = option(
        True,
        "Split by the language's rules",
        "Part elided words, as in “l'eau”, and know the language's ordinals and abbreviations.",
        phrase={True: "the language’s rules for elision, ordinals and abbreviations were applied"},
        advanced=True,
    )
    addresses: bool = option(
        False,
        "Keep web addresses",
        "Count web and e-mail addresses as words.",
        phrase={False: "web addresses were dropped"},
        advanced=True,
    )
    letter_shapes: bool = option(
        False,
        "Keep letter shapes",
        "Tell long ſ from s, and Arabic presentation forms from letters.",
        phrase={False: "letter shapes such as long s were unified"},
        advanced=True,
    )
    vowel_marks: bool = option(
        False,
        "Keep vowel marks",
        "Tell Arabic and Hebrew words apart by their vowel marks.",
        phrase={False: "any Arabic or Hebrew vowel marks were ignored"},
        advanced=True,
    )
    lemma_corrections: tuple[str, ...] = option(
        (),
        "Corrected lemmas",
        "Forms with their right lemma, each written like uma=um, or saw/saw=see to move it from one lemma only.",
        phrase="lemmas were corrected ({})",
        advanced=True,
        when={"unit": ("lemma", "lemma_pos")},
    )

    @classmethod
    def pick(cls, values: Mapping[str, Any]) -> Self:
        """A record of every option but the later ones keeps the words that it had."""
        recorded = {each.name for each in describe(cls) if each.name in values}
        earlier = recorded == {each.name for each in describe(cls)} - _UNRECORDED.keys()
        return super().pick({**_UNRECORDED, **values} if earlier else values)

    def to_dict(self) -> dict[str, Any]:
        """The inverse of `pick`, since the hash that ties a model to its corpus is taken of this."""
        values = super().to_dict()
        earlier = _UNRECORDED.items() <= values.items()
        return {name: value for name, value in values.items() if not (earlier and name in _UNRECORDED)}

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(isinstance(entry, str) for entry in self.stop_list + self.variants + self.lemma_corrections):
            raise UserError("Lists of words and of pairs can hold only text; put each entry in quotes.")
        if self.tokeniser == "pattern":
            splitting.user_pattern(self.pattern, self.lowercase)
        if self.stop_words:
            languages.check_stop_words(self.language)
        _ = self.respellings, self.corrected

    @property
    def splitting(self) -> tuple[object, ...]:
        """Options that agree in this cut a text at the same places."""
        pattern = (self.pattern, self.lowercase) if self.tokeniser == "pattern" else ()
        return (self.tokeniser, *pattern, *filter(None, [self.split_as]))

    @property
    def split_as(self) -> str:
        """The language whose rules cut the text, if any does."""
        return self.language if self.language_rules and self.tokeniser != "whitespace" else ""

    def _pairs(self, entries: Iterable[str], what: str, example: str) -> Iterable[tuple[str, str]]:
        for entry in filter(str.strip, entries):
            pair = re.split(r"\s*(?:=>|->|[=→,;\t])\s*|\s+", spell(entry.strip(), self))
            if len(pair) != 2 or not all(pair):
                raise UserError(f"The {what} “{entry}” is not a pair of words; write it like {example}.")
            yield pair[0], pair[1]

    @functools.cached_property
    def corrected(self) -> dict[str, str]:
        """A form, or form/lemma -> its right lemma. Of two corrections, the later counts."""
        return dict(self._pairs(self.lemma_corrections, "corrected lemma", "uma=um"))

    @functools.cached_property
    def respellings(self) -> dict[str, str]:
        """Variant -> standard spelling, with chains (vertue=virtu, virtu=virtue) followed to their end."""
        pairs: dict[str, str] = {}
        for pair in self._pairs(self.variants, "variant spelling", "queene=queen"):
            if pair[0] != pair[1] and pairs.setdefault(*pair) != pair[1]:
                raise UserError(f"“{pair[0]}” is given two standard spellings; keep one of them.")
        for variant in pairs:
            seen = {variant}
            while pairs[variant] in pairs:
                if pairs[variant] in seen:
                    raise UserError(f"The variant spellings of “{variant}” run in a circle; remove one of them.")
                seen.add(pairs[variant])
                pairs[variant] = pairs[pairs[variant]]
        return pairs

    @functools.cached_property
    def stopped(self) -> frozenset[str]:
        """The words to drop, in lower case."""
        words = [
            *self.stop_list,
            *(languages.stop_words(self.language, self.language_rules) if self.stop_words else ()),
        ]
        stopped = {fold(spell(word.strip(), self), self.language) for word in words}
        if self.language_rules and self.language in splitting.ELIDING:  # lists give “l'” as “l”
            stopped |= {elided for word in stopped for elided in (f"{word}'", f"'{word}")}
        return frozenset(stopped)


def read_variants(path: str | Path) -> tuple[str, ...]:
    """The `variants` in a file of pairs, the variant first."""
    from wvexplorer.base.io.word_lists import read_pairs

    return tuple(map("=".join, read_pairs(path)))


def parse_variants(text: str) -> tuple[str, ...]:
    """Typed `variants`: a pair on each line, or several like “a=b, c=d”."""
    entries = (re.split("[,;]", line) if line.count("=") > 1 else [line] for line in text.splitlines())
    return tuple(entry.strip() for line in entries for entry in line if entry.strip())


def describe_changes(old: TokeniserOptions, new: TokeniserOptions) -> str:
    """How some options differ from others, in a few words for a name."""
    changes = []
    for each in describe(TokeniserOptions):
        if (value := getattr(new, each.name)) != getattr(old, each.name):
            chosen = f": {each.choices[value]}" if each.choices else " off" * (not value)
            changes.append((each.label + chosen).lower().removeprefix("count: "))
    return ", ".join(changes[:3]) + " …" * (len(changes) > 3)


def fold(text: str, language: str) -> str:
    """Lower-case as the language does."""
    return (text.replace("I", "ı") if language in ("tr", "az") else text).replace("İ", "i").lower()


def spell(text: str, options: TokeniserOptions) -> str:
    """One spelling for what reads the same: accents composed, apostrophes straight, and the chosen letter case."""
    if not text.isascii():
        for written, standard in _SAME.items():
            text = text.replace(written, standard)
        if not options.letter_shapes:
            text = _SHAPES.sub(_plain_letters, text)
            for written, standard in (_OLD_SHAPES | _LIGATURES.get(options.language, {})).items():
                text = text.replace(written, standard)
        if not options.vowel_marks:
            text = _ARABIC_VOWELS.sub("", _HEBREW_VOWELS.sub("", text) if options.language == "he" else text)
        text = unicodedata.normalize("NFC", text)
    return fold(text, options.language) if options.lowercase else text


def _plain_letters(shapes: re.Match[str]) -> str:
    """A vowel mark that stood alone comes out on a space or a tatweel."""
    return unicodedata.normalize("NFKC", shapes[0]).replace(" ", "").replace("\u0640", "")


def words_of(
    forms: Sequence[str], options: TokeniserOptions, lemmas: Sequence[str] = (), tags: Sequence[str] = ()
) -> list[str | int]:
    """For each token as written, the word that it counts as or the key in `REASONS` for dropping it.

    Tokens hold no line break. An empty lemma or tag means that the source gives none.
    """
    if not forms:
        return []
    spelled = spell("\n".join(forms), options).split("\n")
    if respellings := options.respellings:
        spelled = [respellings.get(word, word) for word in spelled]
    words = spelled if options.unit == "form" else _lemmas(forms, spelled, lemmas, options)
    tagged = words
    if options.unit == "lemma_pos" and tags:
        tagged = [f"{word}_{tag.upper()}" if tag else word for word, tag in zip(words, tags, strict=True)]
    result: list[str | int] = list(tagged)
    for i in [i for i, word in enumerate(spelled) if not word.isalpha()]:
        if not splitting.is_word(spelled[i]):
            result[i] = result[i] if options.punctuation and spelled[i] else PUNCTUATION
        elif options.numbers != "keep" and splitting.is_numeral(spelled[i]):
            result[i] = NUMBER if options.numbers == "merge" else NUMERAL
        elif not options.addresses and splitting.is_address(forms[i]):
            result[i] = ADDRESS
    if stopped := options.stopped:
        for spellings in [spelled] if words is spelled else [spelled, words, tagged]:
            for i, word in enumerate(fold("\n".join(spellings), options.language).split("\n")):
                if word in stopped and isinstance(result[i], str):
                    result[i] = STOP_WORD
    return result


def _lemmas(forms: Sequence[str], spelled: list[str], given: Sequence[str], options: TokeniserOptions) -> list[str]:
    lemmas = spell("\n".join(given), options).split("\n") if given else [""] * len(spelled)
    if any(given) and not languages.has_lemmas(options.language):
        found = [lemma or word for word, lemma in zip(spelled, lemmas, strict=True)]
    else:
        rules = options.language if options.language_rules else ""
        found = [
            lemma or spell(languages.lemma(languages.as_looked_up(word, form, rules), options.language), options)
            for form, word, lemma in zip(forms, spelled, lemmas, strict=True)
        ]
    found = [options.respellings.get(lemma, lemma) for lemma in found]
    if right := options.corrected:
        return [right.get(f"{word}/{old}") or right.get(word, old) for word, old in zip(spelled, found, strict=True)]
    return found


def normalise(word: str, options: TokeniserOptions) -> str:
    """A typed word as a corpus with these options would spell it, whether or not it would keep it."""
    parts = word.split()
    if options.phrases and len(parts) > 1:
        return "_".join(normalise(part, options) for part in parts)
    word, tag = " ".join(parts), ""
    if options.unit == "lemma_pos" and "_" in word.strip("_"):
        word, _, tag = word.rpartition("_")
    word = spell(word, options)
    word = options.respellings.get(word, word)
    if tag:
        return f"{word}_{tag.upper()}"
    if options.numbers == "merge" and splitting.is_numeral(word):
        return NUMBER
    if options.unit != "form" and languages.has_lemmas(options.language):
        return _lemmas([" ".join(parts)], [word], (), options)[0]
    return word


def written_tokens(text: str, options: TokeniserOptions) -> list[str]:
    """The tokens of a text as they are written, punctuation included."""
    if options.tokeniser == "pattern":
        return [text[start:end] for start, end in splitting.matches(text, options.pattern, options.lowercase)]
    tokens = splitting.split(text, options.tokeniser, options.split_as)
    return [token for token in tokens if not splitting.is_space(token)]


def tokenise(text: str, options: TokeniserOptions | None = None) -> list[str]:
    """The words of a text. Phrases are not joined, since only a whole corpus can tell which they are."""
    options = options or TokeniserOptions()
    return [word for word in words_of(written_tokens(text, options), options) if isinstance(word, str)]
