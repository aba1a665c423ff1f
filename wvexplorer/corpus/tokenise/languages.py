"""What depends on the language of a corpus: stop words and lemmas."""

import functools

from wvexplorer.base.errors import UserError
from wvexplorer.base.paths import shipped

_LISTED = """af Afrikaans, sq Albanian, grc Ancient Greek, ar Arabic, hy Armenian, ast Asturian, az Azerbaijani,
    eu Basque, bn Bengali, br Breton, bg Bulgarian, ca Catalan, zh Chinese, hr Croatian, cs Czech, da Danish, nl Dutch,
    en English, eo Esperanto, et Estonian, fi Finnish, fr French, gl Galician, ka Georgian, de German, el Greek,
    gu Gujarati, ha Hausa, he Hebrew, hi Hindi, hu Hungarian, is Icelandic, id Indonesian, ga Irish, it Italian,
    ja Japanese, ko Korean, ku Kurdish, la Latin, lv Latvian, lt Lithuanian, lb Luxembourgish, mk Macedonian, ms Malay,
    ml Malayalam, gv Manx, mr Marathi, enm Middle English, se Northern Sami, nb Norwegian Bokmål, nn Norwegian Nynorsk,
    fa Persian, pl Polish, pt Portuguese, ro Romanian, ru Russian, gd Scottish Gaelic, sr Serbian, sk Slovak,
    sl Slovene, so Somali, st Sotho, es Spanish, sw Swahili, sv Swedish, tl Tagalog, th Thai, bo Tibetan, tr Turkish,
    uk Ukrainian, ur Urdu, vi Vietnamese, cy Welsh, yo Yoruba, zu Zulu, und Another language"""
NAMES = {code: name for code, _, name in (entry.strip().partition(" ") for entry in _LISTED.split(","))}
DETECT = "auto"  # stands for English where there are no texts to look at

_IN_SIMPLEMMA = {"hr": "hbs", "sr": "hbs", DETECT: "en"}
_IN_STOPWORDS_ISO = {"nb": "no", "nn": "no"}
_NOUNS_CAPITALISED = ("de", "lb")
# Nouns, adjectives and full verbs that Stopwords ISO lists.
_CONTENT_WORDS = {
    "de": """achten allgemeinen beispiel bekannt besser besten dank dasein ehrlich ei ende ernst gab gehen geht gemacht
        gesagt gibt ging gott gross grosse grossen grosser grosses groß große großen großer großes gut gute guter gutes
        heisst hoch jahr jahre jahren kam kleine kleinen kleiner kleines kommen kommt kurz lang lange leicht leide
        lieber machen macht machte mahn mal mann mensch menschen mittel morgen möglich nahm neue neuen offen ordnung
        recht rechte rechten rechter rechtes richtig rund sache sagt sagte sah satt schlecht schluss startseite steht
        suche tag tage tagen tat teil tritt tun uhr vergangenen wahr weg weit wissen zeit""",
    "fr": """bas bat beau bon cher chers chère chères comparable comparables compris directe dos droite début effet
        essai façon force gens haut juste laisser las mince mine mot naturel naturelle naturelles nouveau nouveaux
        ouvert ouverte ouverts parle parlent parler parole particulier particulière passé pense permet personnes pire
        pièce plein possible possibles probable proche pur pure rare rares relative remarquable rend rendre retour sait
        sein sent subtiles suit suivante suivantes suivre sujet tardive tend tenir tente touchant unique uniques valeur
        vif vifs vive vives voie voient état""",
}


@functools.cache
def stop_words(language: str, own_rules: bool = True) -> frozenset[str]:
    """Empty where there is no list. Without the language's own rules, it is the list as published."""
    if language in ("en", DETECT):  # the Stopwords ISO list would also drop “world”, “state” and “work”
        return frozenset(shipped("resources", "stopwords", "en.txt").read_text("utf-8").split())
    import stopwordsiso

    listed = frozenset(stopwordsiso.stopwords(_IN_STOPWORDS_ISO.get(language, language)))
    return listed.difference(_CONTENT_WORDS.get(language, "").split()) if own_rules else listed


def check_stop_words(language: str) -> None:
    if not stop_words(language):
        raise UserError(f"There are no built-in stop words for this language ({NAMES[language]}); give your own list.")


@functools.cache
def has_lemmas(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _IN_SIMPLEMMA.get(language, language) in SUPPORTED_LANGUAGES


def lemma(word: str, language: str) -> str:
    """The dictionary form, whatever the context."""
    import simplemma

    if not has_lemmas(language):
        raise UserError(
            f"There is no dictionary of lemmas for this language ({NAMES[language]}); "
            "count word forms, or open CoNLL-U or vertical files that have lemmas."
        )
    return simplemma.lemmatize(word, _IN_SIMPLEMMA.get(language, language)) if word[:1].isalpha() else word


def as_looked_up(word: str, written: str, language: str) -> str:
    """A lower-cased word gets its capital back where that tells a noun from a verb, as in “Tage” and “tage”."""
    noun = language in _NOUNS_CAPITALISED and written[:1].isupper() and word not in stop_words(language)
    return word[:1].upper() + word[1:] if noun else word


def is_listed(word: str, language: str) -> bool:
    import simplemma

    return bool(word) and simplemma.is_known(word, _IN_SIMPLEMMA.get(language, language))


def in_dictionary(word: str, language: str) -> bool:
    """Whether it is a form of today's language, listed or regularly inflected; never, without a dictionary."""
    return has_lemmas(language) and (
        is_listed(word, language) or word in stop_words(language) or lemma(word, language).lower() != word.lower()
    )
