"""A few parsed sentences, each word written as form/lemma/tag/head/relation."""

import numpy as np

UNIVERSAL = {
    "farm": [
        "The/the/DET/3/det old/old/ADJ/3/amod farmer/farmer/NOUN/4/nsubj saw/see/VERB/0/root the/the/DET/6/det "
        "saw/saw/NOUN/4/obj in/in/ADP/9/case the/the/DET/9/det barn/barn/NOUN/4/obl ././PUNCT/4/punct",
        "Farmers/farmer/NOUN/4/nsubj and/and/CCONJ/3/cc millers/miller/NOUN/1/conj see/see/VERB/0/root "
        "barns/barn/NOUN/4/obj ././PUNCT/4/punct",
    ],
    "town": [
        "The/the/DET/2/det miller/miller/NOUN/5/nsubj of/of/ADP/4/case York/York/PROPN/2/nmod sees/see/VERB/0/root "
        "a/a/DET/7/det farmer/farmer/NOUN/5/obj ././PUNCT/5/punct",
    ],
}


def conllu(documents=UNIVERSAL):
    lines = []
    for name, sentences in documents.items():
        lines += [f"# newdoc id = {name}", f"# meta::place = {name}"]
        for sentence in sentences:
            for number, word in enumerate(sentence.split(), 1):
                form, lemma, tag, head, relation = word.split("/")
                lines.append("\t".join([str(number), form, lemma, tag, "_", "_", head, relation, "_", "_"]))
            lines.append("")
    return "\n".join(lines) + "\n"


def parsed_corpus(folder, documents=UNIVERSAL, **options):
    from wvexplorer import load_corpus

    path = folder / "parsed.conllu"
    path.write_text(conllu(documents), "utf-8")
    return load_corpus(path, **{"language": "en", **options})


KINDS = {"agent": "farmer miller baker smith".split(), "thing": "bread corn cart barn".split()}
VERBS = "see take want sell".split()


def planted_roles(folder, sentences=1000):
    """Only the relations tell the two kinds of noun apart: either may stand before the verb or after it."""
    random, lines = np.random.default_rng(0), []
    for _ in range(sentences):
        kind, tag, relation = (("agent", "PROPN", "nsubj"), ("thing", "NOUN", "obj"))[random.integers(2)]
        noun, verb, place = random.choice(KINDS[kind]), random.choice(VERBS), random.integers(2)
        words = [f"{noun}/{noun}/{tag}/{place + 1}/{relation}"]
        words.insert(place, f"{verb}/{verb}/VERB/0/root")
        lines.append(" ".join(words))
    return parsed_corpus(folder, {"one": lines[::2], "two": lines[1::2]})
