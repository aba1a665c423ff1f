"""Bring what spaCy's German pipelines give into the shape that a dictionary and a word sketch need."""

from typing import Any

from wvexplorer.corpus.tokenise.languages import in_dictionary, is_listed, lemma

METHOD = " (lemmas checked against simplemma, separable verbs joined, subjects attached to full verbs)"
_VERBS = ("VERB", "AUX")


def mend(doc: Any) -> Any:
    for token in doc:
        token.lemma_ = _lemma(token)
    for token in doc:  # “stand … auf” is a form of “aufstehen”
        if token.dep_ == "svp" and is_listed(whole := token.lower_ + token.head.lemma_.lower(), "de"):
            token.head.lemma_ = whole
    for token in [token for token in doc if token.dep_ == "sb"]:
        _hang_from_full_verb(token)
    return doc


def _lemma(token: Any) -> str:
    """The pipelines guess lemmas, and so invent “edl” and leave “überflog”. The dictionary then knows better."""
    if token.lemma_ == "--":
        return str(token.text)
    form = token.text if token.pos_ == "NOUN" else token.lower_
    if token.pos_ in ("NOUN", "ADJ", "ADV", *_VERBS):
        unchanged = token.lemma_.lower() == token.lower_ and token.pos_ not in ("ADJ", "ADV")
        if (unchanged or not is_listed(token.lemma_, "de")) and in_dictionary(form, "de"):
            return lemma(form, "de")
    return str(token.lemma_)


def _hang_from_full_verb(subject: Any) -> None:
    """TIGER makes “er” the subject of “hat” in “er hat geschrieben”."""
    verb, passive = subject.head, False
    while verb.pos_ == "AUX" and (below := [t for t in verb.children if t.dep_ == "oc" and t.pos_ in _VERBS]):
        if any(t.dep_ in ("sb", "cp") for t in below[0].children):  # a clause of its own
            break
        passive = verb.lemma_ == "werden" and below[0].tag_ == "VVPP"
        verb = below[0]
    if verb != subject.head:
        subject.head, subject.dep_ = verb, "nsubj:pass" if passive else "sb"
