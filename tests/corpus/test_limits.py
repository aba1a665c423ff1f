import pytest

import wvexplorer as wv
from wvexplorer.corpus.tokenise.splitting import user_pattern


@pytest.mark.parametrize(
    "pattern",
    [
        r"\w{99999999}",
        r"a{200000,}?",
        r"((\w{100}){100}){100}",
        r"(?x) ( [)]{1 000} ) {1 000}",
        "(" * 20 + "a" + "+)" * 20,
        "a{" + "9" * 5000 + "}",
    ],
    ids=lambda pattern: pattern[:20],
)
def test_a_pattern_that_would_fill_the_memory_is_refused_before_it_is_compiled(toy, pattern):
    with pytest.raises(wv.UserError, match="lower its counts"):
        wv.corpus_from_texts(["a b"], tokeniser="pattern", pattern=pattern)
    with pytest.raises(wv.UserError, match="lower its counts"):
        wv.concordance(toy, pattern.replace(" ", ""), match="pattern")


@pytest.mark.parametrize("pattern", ["(" * 2000 + "a" + ")" * 2000, "(?au)a"], ids=["deep", "flags"])
def test_any_other_pattern_that_does_not_compile_is_a_mistake(pattern):
    with pytest.raises(wv.UserError, match="not a regular expression"):
        user_pattern(pattern, False)


def test_many_or_optional_repeats_are_no_burden():
    for pattern in (r"\w{1,99999999}", "|".join([r"(?:\d{4}-)+\w+"] * 100 + ["tea"]), r"tea|\{99999999}|[{999999}]"):
        assert user_pattern(pattern, False).fullmatch("tea")
