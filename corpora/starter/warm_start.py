"""The starting network: an earlier model's, with other pieces and more units, over a teacher's vectors."""

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer as TeacherTokenizer

from kbpredict.corpus.corpus import Corpus
from kbpredict.corpus.pieces import MOST_PIECES
from kbpredict.corpus.tokenizer import FIRST_PIECE, WORD_END, Tokenizer
from kbpredict.lm.network import LanguageModel
from kbpredict.lm.train import Start
from kbpredict.lm.vectors import FixedVectors, piece_vectors
from kbpredict.lm.weights import network_of
from kbpredict.modelfile.model import Model

TEACHER, VECTOR_WIDTH = "HuggingFaceTB/SmolLM2-360M", 384
GATES = 4


def teacher_vectors(spellings: list[str]) -> np.ndarray:
    """The mean of the teacher's embeddings for each word's tokens, on their principal components."""
    with safe_open(hf_hub_download(TEACHER, "model.safetensors"), "pt") as file:
        table = file.get_tensor("model.embed_tokens.weight").float()
    table -= table.mean(0)
    table = (table @ torch.linalg.eigh(table.T @ table).eigenvectors[:, -VECTOR_WIDTH:]).numpy()
    tokenizer = TeacherTokenizer.from_file(hf_hub_download(TEACHER, "tokenizer.json"))
    return np.array([table[tokenizer.encode(" " + spelling).ids].mean(0) for spelling in spellings])


def renewed_tokenizer(base: Tokenizer, corpus: Corpus) -> Tokenizer:
    """The base's pieces for spelling, and whole pieces for the words that are now the commonest."""
    whole_score = np.median(base.scores)
    spelling = {
        piece: score for piece, score in zip(base.pieces, base.scores, strict=True) if score != whole_score
    }
    commonest = (corpus.vocabulary[i] + WORD_END for i in np.argsort(-corpus.shared_counts) if i > 1)
    whole = [piece for piece in commonest if piece not in spelling]
    scores = dict.fromkeys(whole[: MOST_PIECES - FIRST_PIECE - len(spelling)], whole_score) | spelling
    return Tokenizer(list(scores), np.array(list(scores.values()), np.float32))


@torch.no_grad()
def grown(base: Model, corpus: Corpus, hidden: int) -> Start:
    """New units start unread, and new pieces where their teacher's vectors point, so nothing is lost."""
    old, network = network_of(base.weights), LanguageModel(len(corpus.tokenizer), hidden)
    known = base.weights.hidden
    for new_part, old_part in zip(network.layers[0].parameters(), old.layers[0].parameters(), strict=True):
        gates, old_gates = new_part.view(GATES, hidden, -1), old_part.view(GATES, known, -1)
        gates[:, :known] = 0
        gates[:, :known, : old_gates.shape[2]] = old_gates
    network.projection.weight.zero_()[:, :known] = old.projection.weight
    network.projection.bias.copy_(old.projection.bias)

    fixed = FixedVectors(len(corpus.tokenizer), VECTOR_WIDTH)
    words = teacher_vectors(corpus.spellings)
    vectors = piece_vectors(words, corpus.counts, corpus.token_pieces, len(corpus.tokenizer))
    fixed.vectors.copy_(torch.from_numpy(vectors))
    old_id = {piece: FIRST_PIECE + number for number, piece in enumerate(base.pieces)}
    old_ids = torch.tensor([*range(FIRST_PIECE), *(old_id.get(p, -1) for p in corpus.tokenizer.pieces)])
    kept = old_ids >= 0
    counts = torch.tensor(corpus.token_pieces.count(len(kept), corpus.shared_counts)).float()
    features = torch.column_stack([fixed.vectors, counts.add(1).log(), torch.ones(len(kept))])
    targets = torch.column_stack([old.embedding, old.output_bias])[old_ids[kept]]
    ridge = features[kept].T @ features[kept] + torch.eye(features.shape[1])
    solution = torch.linalg.solve(ridge, features[kept].T @ targets)
    rows = features @ solution
    rows[kept] = targets
    fixed.map.weight.copy_(solution[:VECTOR_WIDTH, :-1].T)
    network.embedding.copy_(rows[:, :-1] - fixed.map(fixed.vectors))
    network.output_bias.copy_(rows[:, -1:])
    return Start(network, fixed)
