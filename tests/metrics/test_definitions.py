import math

import pytest

from barsmith.metrics.definitions import METRICS, metric_of
from barsmith.metrics.inputs import DiscriminatorMargins, HeldOutLosses
from barsmith.metrics.scorer import count, estimates


@pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)
def test_a_measure_has_a_key_and_a_label_of_its_own_and_a_definition_of_one_sentence(metric):
    assert metric.name.isidentifier()
    assert not metric.name.endswith(("_low", "_high"))
    assert metric.name not in ("couplets", "verses")
    assert [each.label for each in METRICS.values()].count(metric.label) == 1
    assert metric.definition.endswith(".")
    assert ". " not in metric.definition
    assert format(0, metric.number_format).startswith("0")


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("mse_enhanced_verse_rhyme_density", "verse_rhyme_density"),
        ("perplexity", "perplexity"),
        ("untuned_perplexity", "untuned_perplexity"),
        ("writer_prompts_shuffled_coherence", "shuffled_coherence"),
        ("a_metric_of_your_own", None),
        ("bigloops", None),
    ],
)
def test_a_key_names_its_measure_behind_any_prefix(key, name):
    assert metric_of(key) is METRICS.get(name)


def test_perplexities_come_from_summed_losses():
    def verses(perplexity):
        return [(tokens * math.log(perplexity), tokens, 3 * tokens) for tokens in (1, 9)]

    scores = estimates(count(HeldOutLosses(*map(verses, (8, 10, 50, 60)))))
    assert {name: each.value for name, each in scores.items()} == pytest.approx(
        {
            "perplexity": 8,
            "perplexity_common": 10,
            "untuned_perplexity": 50,
            "untuned_perplexity_common": 60,
            "bits_per_byte": 1,
        }
    )


def test_the_discriminator_is_right_only_where_its_margin_is_positive():
    scores = estimates(count(DiscriminatorMargins([[2.0, 0.1], [0.0, 3.0], [-1.0, 1.0]])))
    assert scores == {"discriminator_accuracy": pytest.approx((4 / 6, 0.5, 1))}
