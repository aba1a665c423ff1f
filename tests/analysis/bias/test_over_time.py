import numpy as np
import pytest
from scipy import stats

import wvexplorer as wv
from wvexplorer.analysis.bias.covariates import figure_columns, read_figures
from wvexplorer.analysis.bias.over_time import OverTimeOptions
from wvexplorer.analysis.bias.period_study import detrended_correlation
from wvexplorer.analysis.change.periods import period_models
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.corpus.importing.load import corpus_from_texts

JOBS = ["juez", "médico", "artista", "docente", "sastre", "guía"]
YEARS = [1900, 1930, 1960, 1990]
A, B = ["ella", "mujer"], ["él", "hombre"]


def share(job, year):
    """Of women: it differs by job, and rises."""
    return round(0.05 + 0.08 * JOBS.index(job) + (year - 1900) / 200, 3)


@pytest.fixture(scope="module")
def corpus():
    random, texts = np.random.default_rng(0), {}
    for year in YEARS:
        lines = []
        for job in random.choice(JOBS, 1500):
            side = [*A, "falda", "doña"] if random.random() < share(job, year) else [*B, "barba", "don"]
            other = [*B, "barba", "don"] if "ella" in side else [*A, "falda", "doña"]  # the sexes stay equally frequent
            lines.append(" ".join([job, *random.choice(side, 3)]))
            lines.append(" ".join([f"cosa{random.integers(40)}", *random.choice(other, 3)]))
        texts[str(year)] = "\n".join(lines + ["piloto ella mujer"] * 20 * (year == 1990))
    return corpus_from_texts(texts, {"year": YEARS, "party": ["Red", "Blue"] * 2}, tokeniser="whitespace")


@pytest.fixture
def census(tmp_path):
    rows = [f"{year},{job.title()},{7 * year},{share(job, year)}" for year in YEARS for job in JOBS]
    (tmp_path / "census.csv").write_text("\n".join(["Census year,Occupation,Total,Mujer", *rows]), encoding="utf-8")
    return tmp_path / "census.csv"


def test_a_planted_trend_follows_its_figures(corpus, census):
    result = wv.bias_by_period(corpus, A, B, figures=census)
    table, models = result.table, period_models(corpus, GroupOptions())
    assert (table["period"], result.figure_name) == (list(map(str, YEARS)), "Mujer")
    assert table["leaning"] == sorted(table["leaning"])
    assert table["figure"] == pytest.approx([np.mean([share(job, year) for job in JOBS]) for year in YEARS])
    assert result.correlation == pytest.approx(stats.pearsonr(table["leaning"], table["figure"])[0])
    assert result.correlation > 0.9 and "is not tested" in result.summary

    axis = wv.bias_axis(models["1930"], A, B, JOBS).table
    r, p = stats.pearsonr(axis["leaning"], [share(job, 1930) for job in axis["word"]])
    found = [table[name][1] for name in ("leaning", "correlation", "correlation_p")]
    assert found == pytest.approx([np.mean(axis["leaning"]), r, p])


def test_more_text_in_a_period_does_not_count_and_a_tiny_one_starves_no_other(corpus):
    texts = [corpus.document_text(i) for i in (0, 1, 2, 2, 2)]
    uneven = corpus_from_texts([*texts, texts[0][:500]], {"year": [1, 2, 3, 3, 3, 4]}, tokeniser="whitespace")
    result = wv.bias_by_period(uneven, A, B, JOBS)
    assert {period: len(documents) for period, documents in result.documents.items()} == {"1": 1, "2": 1, "3": 1}
    assert "far less text" in result.notes[0]
    assert len(wv.bias_by_period(uneven, A, B, JOBS, all_text=True).documents["3"]) == 3


def test_a_word_of_one_period_does_not_bend_the_trend(corpus):
    result = wv.bias_by_period(corpus, A, B, [*JOBS, "piloto"])
    assert result.table["leaning"] == wv.bias_by_period(corpus, A, B, JOBS).table["leaning"]
    assert "piloto" in result.notes[0]
    free = wv.bias_by_period(corpus, A, B, [*JOBS, "piloto"], options=OverTimeOptions(same_words=False, all_text=True))
    assert free.table["words"] == [6, 6, 6, 7]
    assert wv.bias_by_period(corpus, A, B, ["piloto"], all_text=True).table["leaning"][:3] == [None] * 3


def test_the_trend_and_the_figures_are_of_the_same_words(corpus, census):
    lines = census.read_text(encoding="utf-8").splitlines()
    census.write_text("\n".join(line for line in lines if not line.startswith("1900,Juez")), encoding="utf-8")
    assert "rests on médico alone" in wv.bias_by_period(corpus, A, B, JOBS[:2], census).notes[0]
    table = wv.bias_by_period(corpus, A, B, JOBS, census).table
    assert table["leaning"] == wv.bias_by_period(corpus, A, B, JOBS[1:]).table["leaning"]
    assert table["figure"] == pytest.approx([np.mean([share(job, year) for job in JOBS[1:]]) for year in YEARS])


def test_the_association_test_in_each_period(corpus, census):
    lists = JOBS[3:], JOBS[:3], A, B
    table = wv.weat_by_period(corpus, *lists, census).table
    alone = [wv.weat(model, *lists) for model in period_models(corpus, GroupOptions(equal_size=True)).values()]
    assert table["effect_size"] == [each.effect_size for each in alone]
    assert table["p_value"] == [each.p_value for each in alone]
    assert table["q_value"] == pytest.approx(stats.false_discovery_control(table["p_value"]))
    assert table["figure"] == pytest.approx([0.24] * 4)
    assert (
        wv.weat_by_period(corpus, ["piloto", "juez"], JOBS[3:], A, B, all_text=True).table["effect_size"][:3]
        == [None] * 3
    )


def test_figures_for_whole_groups(corpus, tmp_path):
    (tmp_path / "seats.csv").write_text("Party,Seats\nred,10\nBLUE,30\n")
    result = wv.bias_by_period(corpus, A, B, JOBS, tmp_path / "seats.csv", GroupOptions("party"))
    assert (result.table["period"], result.table["figure"]) == (["Blue", "Red"], [30, 10])
    assert result.table.columns[0].heading == "Group" and "period" not in result.summary


@pytest.mark.parametrize(
    "text",
    [
        "word,year,share\njuez,1900,0.25\nguía,1900,0.5\njuez,1930,0.75\nguía,1930,NA",
        "Shares of women\n\nOficio;1900;1930\njuez;0,25;0,75\nguía;0,5;",
        "Oficio\tCenso\tParte\njuez\t1900s\t25%\nguía\t1900s\t50%\njuez\t1930s\t75%",
        "Date of count,Job,Share\n01/06/1900,juez,.25\n1900-06-01,guía,.5\n1 June 1930,juez,.75",
    ],
)
def test_figures_as_people_lay_them_out(tmp_path, text):
    (tmp_path / "f.csv").write_text(text, encoding="utf-8")
    figures = read_figures(tmp_path / "f.csv")
    assert list(zip(figures.words, figures.years, figures.values, strict=True)) == [
        ("juez", 1900, 0.25), ("guía", 1900, 0.5), ("juez", 1930, 0.75),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,year,men,women\njuez,1900,1,2\nguía,1900,3,4", "choose one of “men”, “women”"),
        ("word,year,share\njuez,1700,1\nguía,1700,3", "No outside figure falls in"),
        ("word,year,share\njudge,1900,1\nguide,1900,3", "No outside figure is for a word"),
        ("word,year,share\njuez,1900,1\nguía,,3", "no year or group on line 3"),
        ("word,year,share\njuez,1900,1\nguía,soon,3", "“soon” for a year"),
        ("word,kind\njuez,a\nguía,b", "not a table of figures"),
    ],
)
def test_figures_that_cannot_be_used(corpus, tmp_path, text, message):
    (tmp_path / "f.csv").write_text(text, encoding="utf-8")
    with pytest.raises(wv.UserError, match=message):
        wv.bias_by_period(corpus, A, B, JOBS, tmp_path / "f.csv")


def test_gargs_tables_open_unedited(data):
    gender, race = (data / f"lexicons/garg/occupation_percentages_{each}_occ1950.csv" for each in ("gender", "race"))
    figures = read_figures(gender, hints=("she", "female"))
    assert (figures.name, len(figures.values), figures.words[0], figures.years[0]) == ("Female", 3280, "judge", 2007)
    assert figure_columns(race) == ["Total Weight", "multirace", "aian", "white", "hispanic", "asian", "black"]


def test_figures_match_despite_a_full_stop_and_the_unmatched_are_named(corpus, census):
    clean = wv.bias_by_period(corpus, A, B, JOBS, census)
    untidy = census.with_name("untidy.csv")
    untidy.write_text(census.read_text("utf-8").replace("Juez", "Juez.") + "\n1900,Astronauta,1,0.5", "utf-8")
    result = wv.bias_by_period(corpus, A, B, JOBS, untidy)
    assert result.table["correlation"] == pytest.approx(clean.table["correlation"])
    assert any("Astronauta" in note for note in result.notes)


def test_figures_for_other_words_than_the_targets_are_set_aside(corpus, census):
    result = wv.weat_by_period(corpus, ["falda", "doña"], ["barba", "don"], A, B, census)
    assert "figure" not in result.table.names and not result.figure_name
    assert "words of both X and Y" in result.notes[0]


def test_a_list_that_is_mostly_lost_is_described_by_what_is_left(corpus):
    result = wv.bias_by_period(corpus, ["hermana", "tía", "ella"], B, JOBS, names=["Women", "Men"])
    assert "all of Women but ella" in result.notes[0]


def test_two_unrelated_trends_are_seldom_significant_and_shared_swings_are():
    random, years = np.random.default_rng(0), np.arange(1900, 2020, 10)
    rising = (years - 1900) / 10 + random.normal(size=(300, 2, len(years)))
    assert np.mean(stats.pearsonr(rising[:, 0], rising[:, 1], axis=1).pvalue < 0.05) > 0.9
    assert np.mean([detrended_correlation(years, *pair)[1] < 0.05 for pair in rising]) < 0.08
    assert np.mean([detrended_correlation(years, a, a + b / 3)[1] < 0.05 for a, b in rising]) > 0.9
