import pytest

from extract.documents import Article
from extract.pipeline.model import Model
from extract.pipeline.run import extract
from extract.readers.corpora.sample import sample_corpus


@pytest.fixture(scope="session")
def hazards():
    return Model.load()


@pytest.fixture
def templates(hazards):
    """The packaged model's templates for a text."""

    def run(text, **fields):
        return extract(hazards, Article(text=text, **fields)).events

    return run


@pytest.fixture
def encoder(tmp_path):
    """A tiny BERT with random weights, saved as Hugging Face saves its own."""
    import torch
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    words = sorted(
        {word.strip(".,").lower() for document in sample_corpus() for word in document.text.split()}
    )
    letters = "abcdefghijklmnopqrstuvwxyz0123456789"
    pieces = dict.fromkeys(
        ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{c}" for c in letters), *words]
    )
    tokenizer = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = (
        normalizers.BertNormalizer(),
        pre_tokenizers.BertPreTokenizer(),
    )
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(tmp_path / "encoder")
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 48}
    BertModel(BertConfig(vocab_size=len(pieces), max_position_embeddings=64, **sizes)).save_pretrained(
        tmp_path / "encoder"
    )
    return tmp_path / "encoder"
