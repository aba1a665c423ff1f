"""The drafted methods read as prose, and cite what the references list."""

import re
from pathlib import Path

import wvexplorer as wv
from wvexplorer.analysis.bias.debias import debias
from wvexplorer.analysis.maps.coloured import ColouredMapOptions
from wvexplorer.analysis.stability.stability import neighbour_stability
from wvexplorer.analysis.texts.concordance import ConcordanceOptions
from wvexplorer.base.call import Call
from wvexplorer.base.options import describe
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.tokeniser import TokeniserOptions
from wvexplorer.project import methods, phrases, references
from wvexplorer.project.parameters import parameters
from wvexplorer.project.questions import QUESTIONS
from wvexplorer.project.report import report_contents
from wvexplorer.training.settings import Settings


def test_every_setting_has_a_phrase_and_every_procedure_an_analysis():
    functions = [getattr(wv, each.python_name).__wrapped__ for each in QUESTIONS]
    kinds = {Settings, TokeniserOptions, *(each.options for f in functions for each in parameters(f) if each.options)}
    settings = [(kind, each.name) for kind in kinds for each in describe(kind)]
    assert not [setting for setting in settings if phrases.declared_phrase(*setting) is None]
    assert phrases.PROCEDURES.keys() <= {each.__name__ for each in (*functions, neighbour_stability)}


def test_citations_and_references_match():
    source = "".join(Path(module.__file__).read_text("utf-8") for module in (methods, phrases))
    cited = set(re.findall(r"(?:\(|; )([^\W\d][^();\n]*? \d{4}[a-c]?)(?=[);])", source))
    assert {*cited, *references.SET_SOURCES.values(), *references.ENCODER_SOURCES.values()} == set(
        references.REFERENCES
    )


def test_settings_are_worded():
    values = {"algorithm": "cbow", "epochs": 1, "sample": 1e-5, "max_words": 20_000, "x_max": 9.0, "seed": 2024}
    assert phrases.joined(phrases.setting_phrases(Settings, values)) == (
        "1 epoch, at most 20,000 words, a subsampling threshold of 0.00001 and random seed 2024"
    )


def test_a_debiased_model_is_traced_to_its_original(toy_model):
    call = Call(wv.neighbours.__wrapped__, debias(toy_model, "man/woman"), "king")
    trained, derived = methods.describe_call(call, call.run(Progress()))["models"]
    assert trained.startswith(f"The model “{toy_model.name}”")
    assert derived.endswith("(Bolukbasi et al. 2016), with the direction defined by the pairs man/woman.")


def test_works_of_one_year_are_lettered_only_as_far_as_they_are_cited():
    (text,), (work,) = references.with_references(["(Mikolov et al. 2013b)"])
    assert text == "(Mikolov et al. 2013)" and "(2013). Distributed" in work
    texts, works = references.with_references(["(Mikolov et al. 2013c)", "(Mikolov et al. 2013b)"])
    assert texts == ["(Mikolov et al. 2013b)", "(Mikolov et al. 2013a)"]
    assert "(2013a). Distributed" in works[0] and "(2013b). Linguistic" in works[1]


def test_settings_without_effect_go_unsaid(toy):
    def stated(**options):
        call = Call(wv.concordance.__wrapped__, toy, "king", ConcordanceOptions(**options))
        return methods.describe_call(call, call.run(Progress()))["settings"]

    assert stated() == []
    assert stated(near="queen") == ["used only the uses near “queen” and a window of 5 words on each side."]


def test_a_preview_of_debiasing_cites_it_and_lists_the_pairs(toy_model):
    call = Call(wv.remaining_bias.__wrapped__, toy_model, None, None, ["man/woman"], equalise=[("king", "queen")])
    assert "Bolukbasi" in methods.describe_call(call, call.run(Progress()))["procedures"][0]
    assert methods.describe_inputs(call) == ["Pairs: man/woman.", "Equalise: king/queen."]


def test_a_umap_is_credited_to_the_code_that_made_it(toy_model):
    call = Call(wv.map_words.__wrapped__, toy_model, options=ColouredMapOptions(method="umap"))
    software = " ".join(methods.describe_call(call, report_contents([]))["software"])
    assert "own implementation" in software and "umap-learn" not in software
