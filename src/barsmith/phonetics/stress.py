"""Weak words, and words with more than one pronunciation. Model-written."""

from barsmith.phonetics.espeak import Phones

# Words of one syllable that a line passes over lightly, from the likeliest to end one to the least.
_WEAK = """us me ya there him up em it does do y'all her yo did them am this on at should that you
    wit be then by will are what is da from would in for had with like been who has have was can so
    could his get he to got just of were when than she cuz cause gon and n as but or we we'll i'll
    i'd they're we're it's that's he's she's you'll i i've i'm you're they till til if its their our
    my your an a the"""
WEAK_RANKS = {word: rank for rank, word in enumerate(_WEAK.split(), start=1)}

# As verbs these are stressed on their second syllable, and as nouns on their first.
STRESS_SHIFTS = frozenset(
    """addict ally combat combine compact compound compress conduct conflict conscript
    console construct content contest contract contrast converse convert convict decrease defect
    desert digest discharge discount escort excerpt exploit export extract impact implant import
    imprint incline increase insert insult object perfect permit pervert present
    produce progress project protest rebel recall record recount refill refund refuse reject relapse
    relay remake replay reset rewind rewrite subject survey suspect torment transfer transplant
    transport update upgrade uplift upset""".split()  # noqa: SIM905
)
BEFORE_VERBS = frozenset(
    """i we you they he she it who u ya y'all to i'll we'll you'll they'll he'll she'll i'd we'd
    you'd they'd will would can could should must might may do does did don't doesn't didn't won't
    can't cannot couldn't wouldn't shouldn't gon gonna wanna gotta tryna finna imma i'ma i'mma ima
    let's lemme never always just still only really please me""".split()  # noqa: SIM905
)
BEFORE_NOUNS = frozenset("a an the my your his our their its every no".split())  # noqa: SIM905

# Every pronunciation of these words, the usual one first. They overrule the dictionary.
VARIANTS: dict[str, tuple[Phones, ...]] = {
    word: tuple(tuple(variant.split()) for variant in variants.split(","))
    for word, variants in {
        "abuse": "ə b j ˈu s, ə b j ˈu z",
        "address": "ə d ɹ ˈɛ s, ˈæ d ɹ ˌɛ s",
        "adult": "ə d ˈʌ l t, ˈæ d ˌʌ l t",
        "again": "ə ɡ ˈɛ n, ə ɡ ˈeɪ n",
        "aunt": "ˈæ n t, ˈɑ n t",
        "bass": "b ˈeɪ s, b ˈæ s",
        "because": "b ɪ k ˈʌ z, b ɪ k ˈɔ z",
        "been": "b ˈɪ n, b ˈi n",
        "bow": "b ˈoʊ, b ˈaʊ",
        "bows": "b ˈoʊ z, b ˈaʊ z",
        "cause": "k ˈɔ z, k ˈʌ z",
        "close": "k l ˈoʊ s, k l ˈoʊ z",
        "conduct": "k ˈɑ n d ˌʌ k t, k ə n d ˈʌ k t",
        "content": "k ˈɑ n t ˌɛ n t, k ə n t ˈɛ n t",
        "convict": "k ˈɑ n v ˌɪ k t, k ə n v ˈɪ k t",
        "data": "d ˈeɪ t ə, d ˈæ t ə",
        "desert": "d ˈɛ z ɜ t, d ɪ z ˈɜ t",
        "dove": "d ˈʌ v, d ˈoʊ v",
        "either": "ˈi ð ɜ, ˈaɪ ð ɜ",
        "em": "ə m, ˈɛ m",
        "excuse": "ɛ k s k j ˈu s, ɛ k s k j ˈu z",
        "lead": "l ˈi d, l ˈɛ d",
        "live": "l ˈɪ v, l ˈaɪ v",
        "lives": "l ˈɪ v z, l ˈaɪ v z",
        "minute": "m ˈɪ n ɪ t, m aɪ n ˈu t",
        "neither": "n ˈi ð ɜ, n ˈaɪ ð ɜ",
        "object": "ˈɑ b dʒ ˌɛ k t, ə b dʒ ˈɛ k t",
        "our": "ˈaʊ ɜ, ˈɑɹ",
        "perfect": "p ˈɜ f ɪ k t, p ɜ f ˈɛ k t",
        "permit": "p ˈɜ m ɪ t, p ɜ m ˈɪ t",
        "police": "p ə l ˈi s, p ˈoʊ l ˌi s",
        "poor": "p ˈʊɹ, p ˈɔɹ",
        "present": "p ɹ ˈɛ z ə n t, p ɹ ɪ z ˈɛ n t",
        "produce": "p ɹ ə d ˈu s, p ɹ ˈoʊ d ˌu s",
        "progress": "p ɹ ˈɑ ɡ ɹ ˌɛ s, p ɹ ə ɡ ɹ ˈɛ s",
        "project": "p ɹ ˈɑ dʒ ˌɛ k t, p ɹ ə dʒ ˈɛ k t",
        "read": "ɹ ˈi d, ɹ ˈɛ d",
        "rebel": "ɹ ˈɛ b ə l, ɹ ɪ b ˈɛ l",
        "record": "ɹ ˈɛ k ɜ d, ɹ ɪ k ˈɔɹ d",
        "records": "ɹ ˈɛ k ɜ d z, ɹ ɪ k ˈɔɹ d z",
        "refuse": "ɹ ɪ f j ˈu z, ɹ ˈɛ f j ˌu s",
        "resume": "ɹ ɪ z ˈu m, ɹ ˈɛ z ə m ˌeɪ",
        "route": "ɹ ˈu t, ɹ ˈaʊ t",
        "routes": "ɹ ˈu t s, ɹ ˈaʊ t s",
        "row": "ɹ ˈoʊ, ɹ ˈaʊ",
        "sow": "s ˈoʊ, s ˈaʊ",
        "subject": "s ˈʌ b dʒ ɪ k t, s ə b dʒ ˈɛ k t",
        "sure": "ʃ ˈʊɹ, ʃ ˈɔɹ, ʃ ˈɜ",
        "suspect": "s ˈʌ s p ˌɛ k t, s ə s p ˈɛ k t",
        "tear": "t ˈɪɹ, t ˈɛɹ",
        "tears": "t ˈɪɹ z, t ˈɛɹ z",
        "use": "j ˈu s, j ˈu z",
        "vase": "v ˈeɪ s, v ˈɑ z",
        "wind": "w ˈɪ n d, w ˈaɪ n d",
        "winds": "w ˈɪ n d z, w ˈaɪ n d z",
        "wound": "w ˈu n d, w ˈaʊ n d",
        "yeah": "j ˈɛ, j ˈæ",
        "you're": "j ˈʊɹ, j ˈɔɹ",
        "your": "j ˈʊɹ, j ˈɔɹ",
    }.items()
}
