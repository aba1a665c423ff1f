"""The drafted methods read as prose, and cite what the references list."""

import re
from pathlib import Path

import wvexplorer as wv
from wvexplorer.analysis.bias.debias import debias
from wvexplorer.base.call import Call
from wvexplorer.base.options import describe
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.tokeniser import TokeniserOptions
from wvexplorer.project import methods, phrases, references
from wvexplorer.project.parameters import parameters
from wvexplorer.project.questions import QUESTIONS
from wvexplorer.training.settings import Settings


def test_every_setting_has_a_phrase_and_every_procedure_an_analysis():
    functions = [getattr(wv, each.python_name).__wrapped__ for each in QUESTIONS]
    kinds = {Settings, TokeniserOptions, *(each.options for f in functions for each in parameters(f) if each.options)}
    settings = [(kind, each.name) for kind in kinds for each in describe(kind)]
    assert not [setting for setting in settings if phrases.declared_phrase(*setting) is None]
    assert phrases.PROCEDURES.keys() <= {each.__name__ for each in functions}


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
