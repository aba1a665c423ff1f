"""Which kind of evaluation set a table holds, judged by its headings and its cells."""

import math
import re
import statistics
from collections.abc import Sequence

from wvexplorer.analysis.evaluation.kinds import (
    Analogies,
    EvaluationSet,
    LabelledTexts,
    MultipleChoice,
    SentencePairs,
    WordPairs,
)
from wvexplorer.base.io.table_files import Sheet, column_key
from wvexplorer.base.io.text_files import BadFile

_RATINGS = (
    *("score", "rating", "similarity", "simlex999", "human mean", "mean", "average", "average score", "mean rating"),
    *("mean score", "similarity score", "relatedness", "relatedness score", "gold", "sim"),
)
_LABELS = ("label", "class", "category", "intent", "sentiment", "polarity", "party", "genre", "topic")
_CATEGORIES = ("category", "relation", "section", "type", "group")
_ANSWERS = ("answer", "correct", "correct answer", "right answer", "right", "key", "solution", "synonym")
_PROMPTS = ("word", "question", "target", "target word", "prompt", "stem", "cue")
_TEXTS = ("text", "sentence", "content", "utterance", "review", "document")
_OPTION = re.compile(r"(option|choice|distractor|wrong|foil|alternative|candidate)\w*")
_ASIDE = re.compile(r"(pair|item|row|question)?(idx?|no|nr|number|index)|notes?|comments?|remarks?|pos|#")
HEADINGS = (*_RATINGS, *_LABELS, *_ANSWERS, "distractor 1", "option 1", "choice 1", "relation")
UNLABELLED = "has texts but no labels; add a column of labels, or choose a file for each class together"
_FORMS = "give two words or sentences and a rating, four words of an analogy, a word and its choices, or text and label"


class NotASet(BadFile):
    """The file can be read, but is laid out as no kind of set."""


def header_by_letters(sheet: Sheet) -> bool:
    """Whether the first row is a header such as “a, b, c, d”, which could also pass for words."""
    first = [column_key(cell) for cell in sheet.rows[0]] if sheet.rows and not sheet.has_header else []
    return {"a", "b", "c"} <= set(first) or sum(bool(_OPTION.fullmatch(cell)) for cell in first) > 1


def set_in(sheet: Sheet, name: str) -> EvaluationSet:
    if not sheet.rows:
        raise BadFile(sheet.name, "has headings but no rows; fill it in")
    for names in (_RATINGS, _TEXTS, _PROMPTS, _ANSWERS, ("label",)):
        if (needed := sheet.find(*names)) is not None and not any(sheet.column(needed)):
            raise BadFile(sheet.name, f"has nothing under “{sheet.names[needed]}”; fill it in, or remove the column")
    filled = [i for i in range(len(sheet.names)) if any(sheet.column(i)) and not _is_aside(sheet, i)]
    numbers = [i for i in filled if sheet.is_numeric(i)]
    texts = [i for i in filled if i not in numbers]
    long = [i for i in texts if _words_in(sheet, i) > 2.5]
    label = _find(sheet, _LABELS, filled)
    named_text, rating = _find(sheet, _TEXTS, texts), _find(sheet, _RATINGS, numbers)
    ratings = [i for i in numbers if not re.search("year|date", _key(sheet, i))]
    # Two columns of running text are a pair only if there is a rating, and nothing says that they are title and text.
    paired = len(_numbered(sheet, texts)) == 2 or (
        len(long) > 1 and ratings and named_text is None and (rating is not None or label not in texts)
    )
    if not paired and (long or (label is not None and (named_text is not None or len(filled) == 2))):
        bulkiest = max(sorted(set(texts) - {label}), key=lambda i: _bulk(sheet, i), default=None)
        return _labelled(sheet, name, bulkiest if named_text is None else named_text, filled)
    if not long and (choices := _multiple_choice(sheet, name, filled, texts)) is not None:
        return choices
    if ratings and len(texts) >= 2:
        return _pairs(sheet, name, texts, ratings)
    if not long and not numbers and (analogies := _analogies(sheet, name, texts)) is not None:
        return analogies
    found = f"its filled columns are {sheet.listed(filled) or 'none'}"
    raise NotASet(sheet.name, f"is not laid out as an evaluation set ({found}); {_FORMS}")


def _find(sheet: Sheet, names: Sequence[str], among: Sequence[int]) -> int | None:
    return next((found for name in names if (found := sheet.find(name)) is not None and found in among), None)


def _words_in(sheet: Sheet, column: int) -> float:
    """In the typical cell. Chinese and Japanese, written without spaces, count a word for 2.5 characters."""
    cells = [row[column] for row in sheet.rows[:500] if row[column]] or [""]
    return statistics.median(len(cell.split()) + len(re.findall("[\u3040-\u9fff]", cell)) // 2.5 for cell in cells)


def _numbered(sheet: Sheet, texts: list[int]) -> list[int]:
    return [i for i in texts if re.fullmatch(r"(word|sentence|term|text|phrase)[12ab]", _key(sheet, i))]


def _bulk(sheet: Sheet, column: int) -> int:
    return sum(map(len, set(sheet.column(column))))


def _is_aside(sheet: Sheet, column: int) -> bool:
    """Remarks, and the numbering of the rows."""
    if _ASIDE.fullmatch(column_key(sheet.names[column])):
        return True
    cells = sheet.column(column)
    return column == 0 and len(cells) > 2 and any(cells == [str(i + n) for i in range(len(cells))] for n in (0, 1))


def _complete(sheet: Sheet, kept: list[bool], lacking: str) -> list[str]:
    """The notes of a set from which some rows are left out."""
    lines = [line for line, keep in zip(sheet.lines, kept, strict=True) if not keep]
    if len(lines) == len(kept):
        raise BadFile(sheet.name, f"lacks {lacking} in every row; fill them in")
    rows = f"{len(lines):,} rows, the first on line" if len(lines) > 1 else "the row on line"
    return [*sheet.notes, *(f"“{sheet.name}”: left out {rows} {line}, for lack of {lacking}." for line in lines[:1])]


def _pairs(sheet: Sheet, name: str, texts: list[int], numbers: list[int]) -> WordPairs:
    numbered = _numbered(sheet, texts)
    pair = _in_order(
        sheet, numbered if len(numbered) == 2 else sorted(sorted(texts, key=lambda i: -_bulk(sheet, i))[:2])
    )
    raters = _rating_columns(sheet, pair, numbers)
    given = [[x for x in row if not math.isnan(x)] for row in zip(*map(sheet.numbers, raters), strict=True)]
    rows = [(row[pair[0]], row[pair[1]], each) for row, each in zip(sheet.rows, given, strict=True)]
    notes = _complete(sheet, [all(row) for row in rows], "a word or a rating")
    if len(raters) > 1:
        notes.append(f"“{sheet.name}”: the rating is the mean of {sheet.listed(raters)}.")
    first, second, given = map(list, zip(*filter(all, rows), strict=True))
    if all(re.search(r".-[nvj]$", word) for word in first + second):  # MEN's lemma form has parts of speech
        first, second = ([word[:-2] for word in words] for words in (first, second))
    sentences = sum(_words_in(sheet, i) for i in pair) > 5 or "sentence" in _key(sheet, pair[0])
    ratings = [sum(each) / len(each) for each in given]
    return (SentencePairs if sentences else WordPairs)(
        name=name, notes=notes, first=first, second=second, ratings=ratings
    )


def _key(sheet: Sheet, column: int) -> str:
    return column_key(sheet.names[column])


def _in_order(sheet: Sheet, columns: list[int]) -> list[int]:
    """By their headings, where those differ only in a last letter or digit: a, b, c, or word 1 and word 2."""
    keys = {i: _key(sheet, i) for i in columns}
    return sorted(columns, key=keys.__getitem__) if len({key[:-1] for key in keys.values()}) == 1 else columns


def _rating_columns(sheet: Sheet, pair: list[int], numbers: list[int]) -> list[int]:
    if len(numbers) == 1:
        return numbers
    if (named := _find(sheet, _RATINGS, numbers)) is not None:
        return [named]
    if not sheet.has_header:  # published sets give the mean next to the pair
        if beside := [i for i in (pair[1] + 1, pair[0] - 1) if i in numbers]:
            return beside[:1]
    elif len({re.sub(r"\d+", "", _key(sheet, i)) for i in numbers}) == 1:
        return numbers
    raise BadFile(sheet.name, f"has numbers in {sheet.listed(numbers)}; call the column of ratings “score”")


def _multiple_choice(sheet: Sheet, name: str, filled: list[int], texts: list[int]) -> MultipleChoice | None:
    """The answer is a word, or the letter or number of a choice; without a column for it, the first choice."""
    titled = [i for i in texts if _OPTION.fullmatch(_key(sheet, i))]
    key = _find(sheet, _ANSWERS, filled)
    if key is None and not sheet.has_header and len(filled) > 4:
        pointing = all(re.fullmatch(r"[a-hA-H1-8][.)]?|", cell) for cell in sheet.column(filled[-1]))
        key = filled[-1] if pointing or _repeats(sheet, filled[-1], filled[1:-1]) else None
        key = filled[1] if key is None and _repeats(sheet, filled[1], filled[2:]) else key
    words = [i for i in texts if i != key and i != _category_column(sheet, texts)]
    if len(words) < 2:
        return None
    prompt = words[0] if (named := _find(sheet, _PROMPTS, words)) is None else named
    if prompt in titled:
        raise BadFile(sheet.name, "has choices but no word to ask about; add a column called “word”")
    options = _in_order(sheet, titled or [i for i in words if i != prompt])
    if not titled and len(options) + (key is not None) < 4:
        by_word = key is not None and (_repeats(sheet, key, options) or named is not None)
        if not by_word and not (key is not None and _points(sheet.column(key), len(options))):
            return None
    if key is None and len(texts) < len(filled):
        return None
    pointing = key is not None and _points(sheet.column(key), len(options))
    listed = key is not None and _repeats(sheet, key, options)
    rows = []
    for line, row in zip(sheet.lines, sheet.rows, strict=True):
        choices = [row[i] for i in options]
        answer = choices[0] if key is None else row[key]
        if answer and pointing:
            answer = choices[place] if 0 <= (place := _place(answer)) < len(choices) else "\0"
        wrong = [each for each in choices if each and each.casefold() != answer.casefold()]
        if answer and (pointing or listed) and len(wrong) == sum(map(bool, choices)):
            raise BadFile(sheet.name, f"has an answer on line {line} that is not among its choices; correct it")
        rows.append([row[prompt], answer, *wrong])
    kept = [len(row) > 2 and all(row) for row in rows]
    notes = _complete(sheet, kept, "a word, its answer or a wrong choice")
    if key is None:
        notes.append(f"“{sheet.name}” has no column called “answer”, so the first choice counts as the right one.")
    return MultipleChoice(name=name, notes=notes, rows=[row for row, keep in zip(rows, kept, strict=True) if keep])


def _place(cell: str) -> int:
    found = re.fullmatch(r"\(?(?:([a-h])|(\d)(?:[.,]0+)?)[.)]?", cell.lower())
    return -1 if found is None else ord(found[1]) - ord("a") if found[1] else int(found[2]) - 1


def _points(cells: list[str], choices: int) -> bool:
    return 2 * sum(0 <= _place(cell) < choices for cell in cells) > sum(map(bool, cells))


def _repeats(sheet: Sheet, column: int, others: list[int]) -> bool:
    return 2 * sum(row[column].casefold() in [row[i].casefold() for i in others] for row in sheet.rows) > len(sheet)


def _category_column(sheet: Sheet, texts: list[int]) -> int | None:
    if (named := _find(sheet, _CATEGORIES, texts)) is not None or len(texts) not in (3, 5):
        return named
    end = min((texts[0], texts[-1]), key=lambda i: len(set(sheet.column(i))))
    return end if 2 * len(set(sheet.column(end))) <= len(sheet) else None


def _analogies(sheet: Sheet, name: str, texts: list[int]) -> Analogies | None:
    column = _category_column(sheet, texts)
    words = _in_order(sheet, [i for i in texts if i != column])
    if len(words) not in (2, 4):
        return None
    rows, kept, category = [], [], name
    for row in sheet.rows:
        cells = [row[i] for i in words]
        heading = cells[0].startswith(":") and not any(cells[1:])
        category = cells[0][1:].strip() if heading else (column is not None and row[column]) or category
        kept.append(heading or all(cells))
        if all(cells):
            rows.append([category, *cells])
    notes = _complete(sheet, kept, "a word")
    return Analogies(name=name, notes=notes, rows=rows) if rows else None


def _labelled(sheet: Sheet, name: str, text: int | None, filled: list[int]) -> LabelledTexts:
    others = [i for i in filled if i != text]
    if text is not None and not others:
        raise NotASet(sheet.name, UNLABELLED)
    if text is None:
        raise NotASet(sheet.name, f"is not laid out as an evaluation set; {_FORMS}")
    label = _find(sheet, (*_LABELS, *_RATINGS), others)
    if label is None:
        label = min(others, key=lambda i: size if (size := len(set(sheet.column(i)) - {""})) > 1 else math.inf)
    kept = [bool(row[text]) for row in sheet.rows]
    notes, rows = _complete(sheet, kept, "a text"), [row for row in sheet.rows if row[text]]
    columns = {sheet.names[i]: [row[i] for row in rows] for i in dict.fromkeys([label, *others])}
    return LabelledTexts(name=name, notes=notes, texts=[row[text] for row in rows], columns=columns)
