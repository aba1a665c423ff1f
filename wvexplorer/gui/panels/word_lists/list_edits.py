"""Changes to word lists and to what was rejected for them. Each is one step that can be undone."""

from collections.abc import Iterable, Sequence

from wvexplorer.gui.session import Session, WordLists

_REJECTED = "rejected_words"  # in the project: a list's name -> the suggestions that were turned down


def rejected(session: Session, name: str) -> tuple[str, ...]:
    members = set(session.word_lists.get(name, ()))
    return tuple(word for word in session.recall(_REJECTED, {}).get(name, ()) if word not in members)


def free_name(session: Session, name: str) -> str:
    numbered = (f"{name} ({number})" for number in range(2, len(session.word_lists) + 3))
    return next(each for each in (name, *numbered) if each not in session.word_lists)


def _change(session: Session, text: str, lists: WordLists, refusals: dict[str, Iterable[str]]) -> None:
    before = session.recall(_REJECTED, {})
    after = {name: kept for name, words in (before | refusals).items() if (kept := list(dict.fromkeys(words)))}
    if after != before or list(lists.items()) != list(session.word_lists.items()):
        session.undo.beginMacro(text.replace("&", "&&"))
        session.edit_lists(text, lists)
        session.edit_setting(text, _REJECTED, before, after)
        session.undo.endMacro()


def create(session: Session, name: str, words: Sequence[str]) -> str:
    """Returns its name, which is numbered if it is taken."""
    name = free_name(session, name)
    _change(session, f"make “{name}”", {**session.word_lists, name: tuple(words)}, {name: ()})
    return name


def rename(session: Session, name: str, new_name: str) -> None:
    lists = {new_name if each == name else each: words for each, words in session.word_lists.items()}
    _change(session, f"rename “{name}”", lists, {name: (), new_name: rejected(session, name)})


def delete(session: Session, name: str) -> None:
    lists = {each: words for each, words in session.word_lists.items() if each != name}
    _change(session, f"delete “{name}”", lists, {name: ()})


def remove(session: Session, name: str, words: Sequence[str]) -> None:
    gone = set(words)
    kept = tuple(word for word in session.word_lists[name] if word not in gone)
    session.edit_lists(f"remove {_named(words)}", {**session.word_lists, name: kept})


def reject(session: Session, name: str, words: Sequence[str]) -> None:
    _change(session, f"reject {_named(words)}", session.word_lists, {name: (*rejected(session, name), *words)})


def restore(session: Session, name: str, words: Sequence[str]) -> None:
    """Let rejected words be suggested again."""
    kept = [word for word in rejected(session, name) if word not in words]
    _change(session, f"restore {_named(words)}", session.word_lists, {name: kept})


def _named(words: Sequence[str]) -> str:
    return f"“{words[0]}”" if len(words) == 1 else f"{len(words):,} words"
