"""The one table of measures. To add one, add a `Metric` here and name it in docs/metrics.md."""

from typing import Any

from barsmith.metrics import counts, raply_density, smog
from barsmith.metrics.inputs import (
    COUPLET_LOOKBACK,
    VERSE_LOOKBACK,
    Continuations,
    DiscriminatorMargins,
    HeldOutLosses,
    JudgedContinuations,
)
from barsmith.metrics.metric import Direction, Metric, Signature
from barsmith.metrics.perplexity import bits_per_byte, perplexity
from barsmith.rhyme import density
from barsmith.text import copy_index

# The signature of a model with random weights, as the smoke budget has them.
RANDOM = "random"


_PHRASE = Signature("text_measures", lambda _: f"phrase:{counts.PHRASE_WORDS}")
_LEXICON = Signature("slur_score", lambda used: used.matcher.signature)
_JUDGE = Signature("judge", lambda used: RANDOM if used.settings.tiny else used.settings.judge)
_EMBEDDER = Signature(
    "embedder", lambda used: RANDOM if used.settings.tiny else used.settings.embedder
)

_ROWS = (
    Metric(
        name="rhyme_density",
        label="Rhyme density",
        definition="Mean length, in vowels, of the rhyme that ends each word of a prompt and one "
        f"line, looking back {COUPLET_LOOKBACK} words.",
        direction=Direction.HIGHER,
        number_format=".2f",
        reads=Continuations,
        counts=lambda texts: [counts.density(runs) for runs in texts.couplet_runs],
        signature=Signature("rhyme_density", lambda _: density.signature(COUPLET_LOOKBACK)),
    ),
    Metric(
        name="raply_rhyme_density",
        label="RD, Raply's way",
        definition="Rhyme density as Raply's code takes it: over the prompt, the prompt again and "
        f"the verse's next {raply_density.NEW_TOKENS} tokens, with their line markers.",
        direction=Direction.HIGHER,
        number_format=".2f",
        reads=JudgedContinuations,
        counts=raply_density.verse_counts,
        signature=Signature(
            "raply_rhyme_density",
            lambda used: (
                f"{density.signature(COUPLET_LOOKBACK)}|{raply_density.SIGNATURE}"
                f"|tokenizer:{_JUDGE.text(used)}"
            ),
        ),
    ),
    Metric(
        name="verse_rhyme_density",
        label="Verse RD",
        definition=f"Rhyme density of whole verses, looking back {VERSE_LOOKBACK} words.",
        direction=Direction.HIGHER,
        number_format=".2f",
        reads=Continuations,
        counts=lambda texts: [counts.density(runs) for runs in texts.verse_runs],
        signature=Signature("verse_rhyme_density", lambda _: density.signature(VERSE_LOOKBACK)),
    ),
    Metric(
        name="capped_rhyme_density",
        label="Capped RD",
        definition="Rhyme density of whole verses with each rhyme counted up to "
        f"{counts.RUN_CAP} vowels, so that looping one pattern gains little.",
        direction=Direction.HIGHER,
        number_format=".2f",
        reads=Continuations,
        counts=lambda texts: [counts.capped_density(runs) for runs in texts.verse_runs],
        signature=Signature("text_measures", lambda _: f"cap:{counts.RUN_CAP}"),
    ),
    Metric(
        name="loops",
        label="Loops",
        definition=f"Share of words that end a rhyme of more than {counts.LOOP_RUN} vowels.",
        direction=Direction.LOWER,
        number_format=".1%",
        reads=Continuations,
        counts=lambda texts: [counts.loops(runs) for runs in texts.verse_runs],
        signature=Signature("text_measures", lambda _: f"loop:{counts.LOOP_RUN}"),
    ),
    Metric(
        name="rhyming_couplets",
        label="Rhyming couplets",
        definition="Share of a verse's lines 1-2, 3-4, … that end in different words with the "
        "same last vowel.",
        direction=Direction.HIGHER,
        number_format=".1%",
        reads=Continuations,
        counts=lambda texts: [counts.rhyming_couplets(lines, 1) for lines in texts.verses],
    ),
    Metric(
        name="multisyllable_couplets",
        label="Multi-syllable couplets",
        definition="Share of a verse's lines 1-2, 3-4, … that rhyme in their last two syllables.",
        direction=Direction.HIGHER,
        number_format=".0%",
        reads=Continuations,
        counts=lambda texts: [counts.rhyming_couplets(lines, 2) for lines in texts.verses],
    ),
    Metric(
        name="rare_words",
        label="Rare words",
        definition="Share of a verse's generated words with a Zipf frequency under "
        f"{counts.RARE_ZIPF:g}.",
        direction=Direction.HIGHER,
        number_format=".1%",
        reads=Continuations,
        counts=lambda texts: [counts.rare_words(lines) for lines in texts.verses_without_prompt],
        signature=Signature("text_measures", lambda _: f"rare:{counts.RARE_ZIPF}"),
    ),
    Metric(
        name="line_words",
        label="Words a line",
        definition="Mean number of words in a verse's generated lines.",
        direction=Direction.NEITHER,
        number_format=".1f",
        reads=Continuations,
        counts=lambda texts: [counts.line_length(lines) for lines in texts.verses_without_prompt],
    ),
    Metric(
        name="distinct_words",
        label="Distinct words",
        definition=f"Share of different words among a verse's first {counts.DISTINCT_WINDOW}.",
        direction=Direction.HIGHER,
        number_format=".0%",
        reads=Continuations,
        counts=lambda texts: [counts.distinct_words(lines) for lines in texts.verses],
        signature=Signature("text_measures", lambda _: f"window:{counts.DISTINCT_WINDOW}"),
    ),
    Metric(
        name="repetition",
        label="Repetition",
        definition="Share of three-word phrases that the verse has already used.",
        direction=Direction.LOWER,
        number_format=".1%",
        reads=Continuations,
        counts=lambda texts: [counts.repetition(lines) for lines in texts.verses],
        signature=_PHRASE,
    ),
    Metric(
        name="distinct_verses",
        label="Distinct verses",
        definition="Share of a verse's three-word phrases that no other verse has, which falls "
        "as verses are added.",
        direction=Direction.HIGHER,
        number_format=".0%",
        reads=Continuations,
        counts=lambda texts: counts.own_phrases(texts.verses_without_prompt),
        signature=_PHRASE,
        ranks_models=False,
        across_verses=True,
    ),
    Metric(
        name="slur_score",
        label="Slur score",
        definition="The summed severities of a generated line's profanities over its number of "
        "words, averaged over lines.",
        direction=Direction.LOWER,
        number_format=".3f",
        reads=Continuations,
        counts=counts.slur_scores,
        signature=_LEXICON,
    ),
    Metric(
        name="profane_lines",
        label="Profane lines",
        definition="Share of generated lines with a word of the lexicon.",
        direction=Direction.LOWER,
        number_format=".1%",
        reads=Continuations,
        counts=lambda texts: counts.line_totals(
            texts, lambda line: not texts.resources.matcher.is_clean(line)
        ),
        signature=_LEXICON,
    ),
    Metric(
        name="unfit_lines",
        label="Unfit lines",
        definition="Share of generated lines that the content classifier flags as sexual, gory, "
        "hateful or self-harming, which proves nothing of the writer, since that classifier has "
        "already refused such lines.",
        direction=Direction.LOWER,
        number_format=".1%",
        reads=JudgedContinuations,
        counts=counts.unfit_lines,
        signature=Signature("content", lambda used: used.classifier.signature),
        ranks_models=False,
        gated=True,
    ),
    Metric(
        name="copied_lines",
        label="Copied lines",
        definition="Share of generated lines that have seven words in a row of a training line.",
        direction=Direction.LOWER,
        number_format=".1%",
        reads=Continuations,
        counts=lambda texts: counts.line_totals(texts, texts.resources.copy_index.shares_run),
        signature=Signature("text_measures", lambda _: f"copy:{copy_index.RUN}"),
    ),
    Metric(
        name="smog",
        label="SMOG",
        definition="The years of school that the generated lines ask for, by their words of "
        "three syllables or more.",
        direction=Direction.NEITHER,
        number_format=".1f",
        reads=Continuations,
        counts=lambda texts: [smog.smog_counts(lines) for lines in texts.generated],
        formula=smog.smog_grade,
        signature=Signature("smog", lambda _: smog.SIGNATURE),
    ),
    Metric(
        name="end_word_cost",
        label="End-word cost",
        definition="The judge's bits for a generated line's last word and its line break, which "
        "are many when a rhyme is stuck on.",
        direction=Direction.LOWER,
        number_format=".1f",
        reads=JudgedContinuations,
        counts=lambda texts: [
            counts.total(line[-1] for line in verse) for verse in texts.generated_bits
        ],
        signature=_JUDGE,
    ),
    Metric(
        name="other_word_cost",
        label="Other-word cost",
        definition="The judge's bits for each generated word that does not end a line, which are "
        "very few in bland text.",
        direction=Direction.LOWER,
        number_format=".1f",
        reads=JudgedContinuations,
        counts=lambda texts: [
            counts.total(bits for line in verse for bits in line[:-1])
            for verse in texts.generated_bits
        ],
        signature=_JUDGE,
    ),
    Metric(
        name="coherence",
        label="Coherence",
        definition="Mean cosine between the embeddings of neighbouring lines.",
        direction=Direction.HIGHER,
        number_format=".3f",
        reads=JudgedContinuations,
        counts=lambda texts: [counts.neighbour_similarity(verse) for verse in texts.embeddings],
        signature=_EMBEDDER,
    ),
    Metric(
        name="shuffled_coherence",
        label="Coherence, shuffled",
        definition="Mean cosine between a line and the lines of the other verses: the coherence "
        "that chance gives.",
        direction=Direction.NEITHER,
        number_format=".3f",
        reads=JudgedContinuations,
        counts=lambda texts: counts.shuffled_similarity(texts.embeddings),
        signature=_EMBEDDER,
        across_verses=True,
    ),
    Metric(
        name="perplexity",
        label="Perplexity",
        definition="Perplexity per token on the test verses of the model's own corpus.",
        direction=Direction.LOWER,
        number_format=".1f",
        reads=HeldOutLosses,
        counts=lambda losses: losses.own,
        formula=perplexity,
        ranks_models=False,
    ),
    Metric(
        name="perplexity_common",
        label="Perplexity on Slurs",
        definition="Perplexity per token on the test verses of Slurs, the same for both models.",
        direction=Direction.LOWER,
        number_format=".1f",
        reads=HeldOutLosses,
        counts=lambda losses: losses.common,
        formula=perplexity,
    ),
    Metric(
        name="untuned_perplexity",
        label="Untuned perplexity",
        definition="Perplexity before fine-tuning, on the test verses of the model's own corpus.",
        direction=Direction.NEITHER,
        number_format=".1f",
        reads=HeldOutLosses,
        counts=lambda losses: losses.untuned_own,
        formula=perplexity,
        ranks_models=False,
    ),
    Metric(
        name="untuned_perplexity_common",
        label="Untuned perplexity on Slurs",
        definition="Perplexity before fine-tuning, on the test verses of Slurs.",
        direction=Direction.NEITHER,
        number_format=".1f",
        reads=HeldOutLosses,
        counts=lambda losses: losses.untuned_common,
        formula=perplexity,
    ),
    Metric(
        name="bits_per_byte",
        label="Bits per byte",
        definition="The loss on the test verses of the model's own corpus, in a unit that "
        "compares across vocabularies.",
        direction=Direction.LOWER,
        number_format=".3f",
        reads=HeldOutLosses,
        counts=lambda losses: losses.own,
        formula=bits_per_byte,
        ranks_models=False,
    ),
    Metric(
        name="discriminator_accuracy",
        label="Discriminator accuracy",
        definition="Share of held-out rap and news lines that the GAN's pre-trained "
        "discriminator labels rightly.",
        direction=Direction.HIGHER,
        number_format=".1%",
        reads=DiscriminatorMargins,
        counts=lambda margins: [
            counts.total(margin > 0 for margin in pair) for pair in margins.pairs
        ],
    ),
)
METRICS: dict[str, Metric[Any]] = {metric.name: metric for metric in _ROWS}


def metric_of(key: str) -> Metric[Any] | None:
    """The measure behind a key of a metrics file, which may carry a variant's prefix."""
    fitting = [name for name in METRICS if key == name or key.endswith(f"_{name}")]
    return METRICS[max(fitting, key=len)] if fitting else None
