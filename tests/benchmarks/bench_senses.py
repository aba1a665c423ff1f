"""The senses of a word in the sample from a cold start, and the encoder against plain transformers."""

import argparse
import time

import psutil

from wvexplorer import Progress, word_senses
from wvexplorer.analysis.senses.encoders import hub
from wvexplorer.analysis.senses.encoders.encode import WORKER, encode
from wvexplorer.analysis.senses.senses import SenseOptions
from wvexplorer.base.compute.process import run_in_process
from wvexplorer.corpus.sample import load_sample

PEER_USES = 64


def plain_seconds(name, sentences, progress):
    """The usual recipe: whole sentences in padded batches, in the order given."""
    import torch
    import transformers

    folder = hub.on_disk(name) or name
    tokeniser, network = (kind.from_pretrained(folder) for kind in (transformers.AutoTokenizer, transformers.AutoModel))
    began = time.perf_counter()
    with torch.inference_mode():
        for start in range(0, len(sentences), 32):
            batch = tokeniser(sentences[start : start + 32], padding=True, truncation=True, return_tensors="pt")
            network(input_ids=batch["input_ids"], attention_mask=batch["attention_mask"], output_hidden_states=True)
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", default="distilbert/distilbert-base-uncased")
    parser.add_argument("--word", default="interest")
    parser.add_argument("--uses", type=int, default=500)
    parser.add_argument("--download", action="store_true")
    given = parser.parse_args()
    corpus, options = load_sample(), SenseOptions(encoder=given.encoder, uses=given.uses, download=given.download)

    began = time.perf_counter()
    found = word_senses(corpus, given.word, options=options)
    print(found.summary)
    print(f"{time.perf_counter() - began:.1f} s with the loading of the model (target for 500 uses: 20 s)")
    resident = sum(each.memory_info().rss for each in psutil.Process().children())
    print(f"{resident / 1e6:.0f} MB in the encoder's process")

    uses = found.uses[:: max(1, len(found.uses) // PEER_USES)]
    began = time.perf_counter()
    encode(uses, None, options, None, Progress())
    ours = time.perf_counter() - began
    theirs = run_in_process(plain_seconds, given.encoder, [use.text for use in uses], worker=WORKER)
    print(f"{len(uses)} uses: {ours:.2f} s against {theirs:.2f} s for plain transformers, {theirs / ours:.1f}x")


if __name__ == "__main__":
    from tests.benchmarks import bench_senses  # so that the encoder's process can import `plain_seconds`

    bench_senses.main()
