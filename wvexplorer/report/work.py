"""A publication, as it is cited, listed among the references and entered in BibTeX."""

import re
import unicodedata
from dataclasses import dataclass

from wvexplorer.base.wording import joined

_OTHERS = "others"
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))
_SIGNS = {"–": "--", "’": "'", "&": r"\&", "%": r"\%", "_": r"\_", "#": r"\#"}


@dataclass(frozen=True)
class Work:
    """It has a `journal`, a `booktitle` or an `arxiv` number; or else it is a book, with a `publisher`."""

    authors: str  # "Surname, Given names; Surname, Given names", which may end in "; others"
    year: str  # with a letter where two would be cited alike
    title: str  # capitals only where every style must keep them
    journal: str = ""
    volume: str = ""
    number: str = ""
    booktitle: str = ""
    editor: str = ""
    pages: str = ""
    publisher: str = ""
    arxiv: str = ""

    @property
    def cited_as(self) -> str:
        surnames = [name.partition(", ")[0] for name in self.authors.split("; ")]
        return f"{' and '.join(surnames) if len(surnames) < 3 else surnames[0] + ' et al.'} {self.year}"

    def listed(self) -> tuple[str, str, str]:
        """Its line among the references, whose middle part is set in italics."""
        names = [_with_initials(name) for name in self.authors.split("; ")]
        authors = f"{', '.join(names[:-1])} et al." if names[-1] == _OTHERS else joined(names)
        start, title = f"{authors} ({self.year}). ", self.title + "." * (self.title[-1] not in "?!")
        issue = self.volume + (self.number and f"({self.number})")
        place = "".join(f", {each}" for each in (issue, self.pages) if each)
        end = f"{place}.{self.publisher and f' {self.publisher}.'}{self.arxiv and f' arXiv:{self.arxiv}.'}"
        if self.journal:
            return f"{start}{title} ", self.journal, end
        if self.booktitle:
            return f"{start}{title} In {self.editor and f'{_with_initials(self.editor)} (ed.), '}", self.booktitle, end
        return start, self.title, end

    def bibtex(self) -> str:
        """In ASCII, which every BibTeX reads. Its key does not depend on what else is cited."""
        book = "incollection" if self.editor else "inproceedings"
        kind = "article" if self.journal else book if self.booktitle else "misc" if self.arxiv else "book"
        word = next(word for word in self.title.split() if len(word) > 3)
        key = unicodedata.normalize("NFD", self.authors.partition(",")[0] + self.year[:4] + word).lower()
        fields = {
            "author": self.authors.replace("; ", " and "),
            "title": re.sub(r"[\w-]*(?!^)[A-Z][\w-]*", r"{\g<0>}", self.title),
            "year": self.year[:4],
            **{name: getattr(self, name) for name in "journal volume number booktitle editor pages publisher".split()},
        }
        if self.arxiv:
            fields |= {"howpublished": f"arXiv:{self.arxiv}", "eprint": self.arxiv, "archiveprefix": "arXiv"}
        lines = "".join(f"  {name} = {{{_tex(value)}}},\n" for name, value in fields.items() if value)
        return f"@{kind}{{{re.sub('[^a-z0-9]', '', key)},\n{lines}}}\n"


def _with_initials(name: str) -> str:
    surname, comma, given = name.partition(", ")
    return surname + comma + re.sub(r"(\w)\w*\b(?!\.)", r"\1.", given)


def _tex(text: str) -> str:
    text = unicodedata.normalize("NFD", text).translate(str.maketrans(_SIGNS))
    return re.sub(f"(.)([{''.join(_ACCENTS)}])", lambda found: f"{{\\{_ACCENTS[found[2]]}{{{found[1]}}}}}", text)
