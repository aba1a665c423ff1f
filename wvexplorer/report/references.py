"""Which publications a text cites."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase

from wvexplorer.report.bibliography import WORKS
from wvexplorer.report.work import Work

# By the form in which a sentence cites each, in the order of a list of references.
REFERENCES = {work.cited_as: work for work in sorted(WORKS, key=lambda work: work.cited_as.casefold())}
# By a pattern for the start of a set's name, which for the user's own copy is its file's name.
SET_SOURCES = {
    r"(?i)(wordsim|ws)\W?353": "Finkelstein et al. 2002",
    r"MEN(\b|_)": "Bruni et al. 2012",
    r"(?i)google analogies|questions-words": "Mikolov et al. 2013a",
    r"(?i)simlex": "Hill et al. 2015",
    r"(?i)rw\b|rare\W?words": "Luong et al. 2013",
    r"(?i)msr$": "Mikolov et al. 2013c",
    r"(?i)bats(\b|_)": "Gladkova et al. 2016",
    r"(?i)sts\W?(b|dev|test|train)": "Cer et al. 2017",
    r"WiC\b": "Pilehvar and Camacho-Collados 2019",
}
# By a pattern for the start of an encoder's own name.
ENCODER_SOURCES = {
    r"distilbert-": "Sanh et al. 2019",
    r"roberta-": "Liu et al. 2019",
    r"bert-": "Devlin et al. 2019",
    r"ELMo \(": "Peters et al. 2018",
}


def citation(name: str, sources: Mapping[str, str]) -> str:
    """What to put after a set's or an encoder's name; nothing where it is unknown."""
    return next((f" ({key})" for pattern, key in sources.items() if re.match(pattern, name)), "")


def with_references(paragraphs: Sequence[str]) -> tuple[list[str], list[Work]]:
    """The paragraphs, and what they cite. Works of one year are lettered as far as cited."""
    text = "\0".join(paragraphs)
    cited, works = [key for key in REFERENCES if key in text], []
    for key in cited:
        stem = key.rstrip(ascii_lowercase)
        alike = [each for each in cited if each.rstrip(ascii_lowercase) == stem]
        works.append(replace(REFERENCES[key], year=stem[-4:] + ascii_lowercase[alike.index(key)] * (len(alike) > 1)))
        text = text.replace(key, works[-1].cited_as)
    return text.split("\0"), works
