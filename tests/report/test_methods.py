"""The drafted methods read as prose, and cite what the references list."""

import ast
import json
import re
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import wvexplorer as wv
from wvexplorer.analysis.bias.debias import debias
from wvexplorer.analysis.maps.coloured import ColouredMapOptions
from wvexplorer.analysis.texts.concordance import ConcordanceOptions
from wvexplorer.base.call import Call
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import joined
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import PARTS, read_snapshot, report_contents
from wvexplorer.report import bibliography, methods, references
from wvexplorer.report.document import compose
from wvexplorer.training.settings import Settings


def test_an_option_is_worded_by_its_own_declaration_whatever_its_name():
    @dataclass(frozen=True)
    class Depth(Options):
        level: int = option(1, "Level", "How deep to go.", phrase={0: "the top level", ...: "{} level{s} of detail"})

    assert [Depth.phrases_for({"level": n}) for n in (0, 1, 2000)] == [
        ["the top level"],
        ["1 level of detail"],
        ["2,000 levels of detail"],
    ]


def test_citations_and_references_match():
    paths = set(Path(wv.__file__).parent.rglob("*.py")) - {Path(each.__file__) for each in (references, bibliography)}
    sources = (path.read_text("utf-8") for path in paths)
    trees = [ast.parse(text) for text in sources if re.search(r"\d{4}[a-c]?[);]", text)]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    source = "\n".join(text for text in texts if isinstance(text, str))
    cited = set(re.findall(r"(?:\(|; )([^\W\d][^();\n]*? \d{4}[a-c]?)(?=[);])", source))
    cited |= {*references.SET_SOURCES.values(), *references.ENCODER_SOURCES.values()}
    assert cited - {"Levy and Goldberg 2014"} == set(references.REFERENCES)  # as stored reports cite 2014b
    assert len(references.REFERENCES) == len(bibliography.WORKS)


def test_settings_are_worded():
    values = {"algorithm": "cbow", "epochs": 1, "sample": 1e-5, "max_words": 20_000, "x_max": 9.0, "seed": 2024}
    assert joined(Settings.phrases_for(values)) == (
        "1 epoch, at most 20,000 words, a subsampling threshold of 0.00001 and random seed 2024"
    )


def test_a_debiased_model_is_traced_to_its_original(toy_model):
    call = Call(wv.neighbours.__wrapped__, debias(toy_model, "man/woman"), "king")
    trained, derived = methods.describe_call(call, call.run(Progress()))["models"]
    assert trained.startswith(f"The model “{toy_model.name}”")
    assert derived.endswith("(Bolukbasi et al. 2016), with the direction defined by the pairs man/woman.")


def test_works_of_one_year_are_lettered_only_as_far_as_they_are_cited():
    (text,), (work,) = references.with_references(["(Mikolov et al. 2013b)"])
    assert text == "(Mikolov et al. 2013)" and "(2013). Distributed" in work.listed()[0]
    texts, works = references.with_references(["(Mikolov et al. 2013c)", "(Mikolov et al. 2013b)"])
    assert texts == ["(Mikolov et al. 2013b)", "(Mikolov et al. 2013a)"]
    assert "(2013a). Distributed" in works[0].listed()[0] and "(2013b). Linguistic" in works[1].listed()[0]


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
    assert f"umap-learn {version('umap-learn')}," in software


def test_groups_are_not_called_periods(toy):
    def told(by):
        call = Call(wv.bias_by_period.__wrapped__, toy, ["she"], ["he"], groups=GroupOptions(by))
        described = methods.describe_call(call, report_contents([]))
        return " ".join(described["procedures"] + described["settings"])

    assert "model of each period" in told("year")
    assert "model of each group" in told("party") and not re.search("period|time", told("party"))


def test_what_release_1_0_stored_is_shown_whole_and_still_cited():
    table = {
        "headings": ["Word"],
        "alignments": ["left"],
        "rows": [["w"]] * 50,
        "caption": "The first 50 of 1,200 rows.",
    }
    told = {part: [] for part in PARTS} | {"settings": ["used the 3CosAdd rule (Levy and Goldberg 2014)."]}
    fields = {"summary": "", "notes": [], "tables": [table], "figures": [], "inputs": [], "methods": told, "version": 1}
    entry = {"id": "report/old", "title": "Old", "note": ""}
    with Project.scratch() as project:
        project.put_bytes(entry["id"], json.dumps(fields).encode())
        document = compose("", [(entry, read_snapshot(project, entry))])
    shown = document.sections[0][-1]
    assert (shown.rows, shown.caption.text) == (table["rows"], "Old. The first 50 of 1,200 rows.")
    assert [work.title[:33] for work in document.works] == ["Linguistic regularities in sparse"]
