"""A language model, with all that the search works out about it once."""

import torch

from barsmith.generation.request import Request
from barsmith.lm.decoding.prompt_cache import start_cached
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

    def tree_for(self, request: Request, subject: str) -> TokenTree:
        """One that has read the part of the prompt that many requests share, if that is slow."""
        tree, store = self.new_tree(), getattr(self.model.network, "int8_store", None)
        if store and (preamble := self.format.preamble(request, subject)):
            start_cached(tree, preamble, store)
        return tree
