"""A language model, with all that the search works out about it once."""

import torch

from barsmith.lm.decoding.token_tree import TokenTree
from barsmith.lm.network.loading import LanguageModel
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.decoding.critic import Critic
from barsmith.writer.decoding.formats import FewShotFormat, PromptFormat, TunedFormat
from barsmith.writer.decoding.spelling import Speller
from barsmith.writer.decoding.vocabulary import Vocabulary


class Decoder:
    def __init__(
        self,
        model: LanguageModel,
        counts: WordCounts | None = None,
        critic: Critic | None = None,
        kv_dtype: torch.dtype | None = None,
    ) -> None:
        """`counts` are those of the corpus, if the model was tuned on one."""
        self.model, self.critic, self._kv_dtype = model, critic or Critic(None), kv_dtype
        self.format: PromptFormat = (
            TunedFormat(model, counts.spellings) if counts else FewShotFormat(model)
        )
        self.vocabulary = Vocabulary(model, counts)
        self.speller = Speller(model, self.vocabulary.words, self.format.is_bare)

    def new_tree(self) -> TokenTree:
        return TokenTree(self.model.network, self.critic.layer, self._kv_dtype)
