"""The page's flows, in headless Chromium."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from barsmith.analysis.analyze import analyze
from barsmith.phonetics.syllables import count_syllables
from barsmith.registry import MODELS

BARS = [
    "I left my keys beside the gate",
    "The bus was gone and I was late",
    "I walked the river in the snow",
    "And watched the yellow windows glow",
]
VERSE = "\n".join(BARS)
FORMAT_1_STORAGE = Path(__file__).parents[1] / "fixtures/format_1/local_storage.json"


def start(page, address, text=""):
    page.goto(address)
    expect(page.locator("#summary")).not_to_be_empty()
    lyrics = page.get_by_label("Lyrics")
    lyrics.fill(text)
    return lyrics


def click_word(page, word):
    box = page.locator("#rows mark", has_text=word).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def colour_of(page, word):
    return page.locator("#rows mark", has_text=word).get_attribute("data-colour")


def test_typing_colours_rhymes_and_counts_without_models(page, bare_studio):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    lyrics = start(page, bare_studio, "[Verse]\n" + VERSE.removesuffix(" glow"))
    lyrics.press_sequentially(" glow")
    expect(page.locator(".label")).to_have_text(list("AABB"))
    expect(page.locator(".beats span")).to_have_text(["8"] * 4)
    assert colour_of(page, "gate") == colour_of(page, "late") != colour_of(page, "glow")
    density = page.locator("[data-score=rhyme_density] b")
    expect(density).to_have_text(f"{analyze(VERSE).rhyme_density:.2f}")
    assert all(address.startswith(bare_studio) for address in addresses)


def test_a_word_is_swapped_for_a_rhyme_by_mouse_or_keys(page, bare_studio):
    lyrics = start(page, bare_studio, VERSE)
    click_word(page, "gate")
    expect(page.locator("#query")).to_have_value("gate")
    expect(page.locator("mark.kin")).to_contain_text(["gate", "late"])
    rhyme = page.locator("#rhymes button").first
    word = rhyme.inner_text()
    rhyme.click()
    expect(lyrics).to_have_value(VERSE.replace("gate", word))

    page.keyboard.press("Control+z")
    page.keyboard.press("Control+End")
    page.keyboard.press("Control+k")
    expect(rhyme).to_be_focused()
    page.keyboard.press("ArrowRight")
    word = page.locator("#rhymes button:focus").inner_text()
    page.keyboard.press("Enter")
    expect(lyrics).to_have_value(VERSE.replace("glow", word))
    expect(lyrics).to_be_focused()


def test_the_draft_is_undone_kept_shared_copied_and_saved(page, bare_studio):
    lyrics = start(page, bare_studio, VERSE)
    lyrics.press("Home")
    lyrics.press_sequentially("Oh ")
    lyrics.press("Control+z")
    expect(lyrics).to_have_value(VERSE)
    lyrics.press("Control+Shift+z")
    edited = VERSE.replace("And watched", "Oh And watched")
    page.get_by_label("Topic").fill("rain")
    page.locator("#theme").click()
    page.reload()
    expect(lyrics).to_have_value(edited)
    expect(page.get_by_label("Topic")).to_have_value("rain")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    page.locator("#copy").click()
    expect(page.locator("#status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == edited
    with page.expect_download() as download:
        lyrics.press("Control+s")
    assert download.value.path().read_text() == edited

    start(page.context.new_page(), bare_studio, "from another tab")
    expect(lyrics).to_have_value("from another tab")


def test_html_stays_text(page, bare_studio):
    line = "🎤 <img src=x onerror=alert(1)> &amp; <b>darn</b> cat"
    start(page, bare_studio, f"{line}\n</textarea><script>hat</script>")
    expect(page.locator("mark.profane")).to_have_text("darn")
    expect(page.locator(".row").first).to_contain_text(line)
    expect(page.locator("#rows :is(img, b, script)")).to_have_count(0)


def test_colours_stay_under_their_words_at_phone_width(page, bare_studio):
    page.set_viewport_size({"width": 360, "height": 640})
    lyrics = start(page, bare_studio, "\n".join([" ".join(BARS)] * 8 + ["x" * 90, VERSE]))
    expect(page.locator(".label")).to_have_count(13)
    assert lyrics.evaluate("area => area.scrollHeight") == round(
        page.locator("#rows").bounding_box()["height"]
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for control in page.locator("header button, #actions button, #query, summary").all():
        expect(control).to_be_in_viewport(ratio=0.99)


def test_the_next_line_is_picked_from_several_by_keys(page, studio):
    lyrics = start(page, studio, BARS[0] + "\n")
    page.get_by_label("Fewest syllables").fill("6")
    lyrics.press("Control+Enter")
    options = page.locator(".option .verse-text")
    expect(page.locator(".option").first).to_be_focused()
    expect(page.locator("#stop")).to_be_hidden()
    offered = options.all_inner_texts()
    assert len({line.split()[-1] for line in offered}) == len(offered) > 1
    assert {count_syllables(line) for line in offered} == {6}
    page.keyboard.press("2")
    expect(lyrics).to_have_value(f"{BARS[0]}\n{offered[1]}\n")
    expect(lyrics).to_be_focused()
    lyrics.press("Control+z")
    expect(lyrics).to_have_value(BARS[0] + "\n")


def test_a_rewrite_follows_its_line_and_keeps_the_others(page, studio):
    lyrics = start(page, studio, VERSE)
    click_word(page, "late")
    lyrics.press("Alt+Enter")
    option = page.locator(".option .verse-text").first
    line = option.inner_text()
    lyrics.press("Control+Home")
    page.keyboard.insert_text("[Verse]\n")
    option.click()
    assert line != BARS[1]
    expect(lyrics).to_have_value("\n".join(["[Verse]", BARS[0], line, *BARS[2:]]))


def test_finishing_fills_the_carets_verse_and_is_one_undo(page, studio):
    text = f"[Verse]\n{BARS[0]}\n[Hook]\n{BARS[2]}"
    lyrics = start(page, studio, text)
    page.get_by_label("Bars").fill("3")
    page.get_by_label("Scheme").fill("A?")
    lyrics.press("Control+Home")
    page.locator("#finish").click()
    expect(page.locator("#status.error")).to_contain_text("must be letters")

    page.get_by_label("Scheme").fill("XAA")
    page.get_by_label("Topic").fill("river")
    page.get_by_label("Density").fill("0.9")
    with page.expect_request("**/finish") as sent:
        page.locator("#finish").click()
    asked = {"scheme": "XAA", "bars": 3, "topic": "river", "density": 0.9, "syllables": None}
    assert sent.value.post_data_json == asked | {"before": BARS[:1]}
    expect(page.locator("#status")).to_have_text("Verse finished.")
    lines = lyrics.input_value().split("\n")
    assert lines[:2] + lines[4:] == text.split("\n")
    page.locator("#undo").click()
    expect(lyrics).to_have_value(text)


def test_lines_stream_in_around_typing_until_stopped(page, studio):
    lyrics = start(page, studio, f"{BARS[0]}\n\n")
    page.get_by_label("Bars").fill("128")
    lyrics.press("Control+Home")
    lyrics.press("Control+Shift+Enter")
    expect(page.locator("#status")).to_contain_text("of 128")
    lyrics.press("Control+End")
    lyrics.press_sequentially("my own words")
    expect(page.locator(".row").last.locator(".beats span")).to_have_text("3")
    page.locator("#stop").click()
    stopped = lyrics.input_value()
    assert re.fullmatch(rf"{BARS[0]}\n(.+\n){{1,126}}\nmy own words", stopped)

    page.locator("#clean").click()  # would queue behind a verse that went on
    expect(page.locator("#status")).to_have_text("Nothing to clean.")
    assert lyrics.input_value() == stopped


def test_a_clean_edit_is_a_diff_to_apply_and_undo(page, studio):
    text = f"[Verse]\nThe <i> shit bus, again!\n\n{BARS[0]}\nOh darn the rain"
    lyrics = start(page, studio, text)
    page.locator("#clean").click()
    expect(page.locator(".change del")).to_have_text(["shit", "darn"])
    expect(lyrics).to_have_value(text)
    word = page.locator(".change ins").first.inner_text()
    page.get_by_role("checkbox").last.uncheck()
    page.get_by_role("button", name="Apply").click()
    expect(lyrics).to_have_value(text.replace("shit", word))
    expect(page.locator("mark.profane")).to_have_text(["darn"])
    lyrics.press("Control+z")
    expect(lyrics).to_have_value(text)


def test_a_draft_in_format_1_opens_whole(page, bare_studio):
    stored = json.loads(FORMAT_1_STORAGE.read_text(encoding="utf-8"))
    page.goto(bare_studio)
    expect(page.locator("#summary")).not_to_be_empty()
    page.evaluate("(stored) => { Object.assign(localStorage, stored) }", stored)
    page.reload()
    expect(page.get_by_label("Lyrics")).to_have_value(json.loads(stored["barsmith.draft"]))
    for name, value in json.loads(stored["barsmith.steering"]).items():
        expect(page.locator(f"[name={name}]")).to_have_value(value)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_every_model_continues_one_prompt(page, studio):
    lyrics = start(page, studio, BARS[0])
    page.get_by_label("Bars").fill("2")
    page.get_by_label("Topic").fill("river")  # which only the writer takes
    page.locator("#compare").click()
    labels = [spec.label for spec in MODELS.values() if spec.stage]
    expect(page.locator(".model h3")).to_contain_text(labels)
    expect(page.locator(".model button:enabled")).to_have_count(len(labels))
    verse = page.locator(".model").last.locator("p").all_inner_texts()
    assert verse[0] == BARS[0]
    page.get_by_label("Use baseline").click()
    expect(lyrics).to_have_value("\n".join(verse))


def test_with_no_models_a_comparison_names_the_untrained(page, bare_studio, bare_models):
    start(page, bare_studio, BARS[0])
    page.evaluate("""() => {
        const status = document.querySelector("#status");
        window.shown = [];
        const note = (changes) => changes.forEach((c) => shown.push(c.addedNodes[0]?.data ?? ""));
        new MutationObserver(note).observe(status, { childList: true });
    }""")
    page.locator("#compare").click()
    expect(page.locator(".model")).to_contain_text("go online")
    for text in str(bare_models), "make repro", MODELS["gan"].label:
        expect(page.locator("#tray-body > .hint")).to_contain_text(text)
    assert any(text.startswith("Downloading the writer") for text in page.evaluate("shown"))


def test_a_half_line_is_finished_in_its_place(page, studio):
    text, finished = f"{BARS[0]}\nThe bus was...", rf"^{BARS[0]}\nThe bus was\b[^.\n]+"
    lyrics = start(page, studio, text)
    page.get_by_label("Bars").fill("2")
    page.locator("#finish").click()
    expect(lyrics).to_have_value(re.compile(rf"{finished}\.?$"))
    lyrics.press("Control+z")
    expect(lyrics).to_have_value(text)
    page.locator("#compare").click()
    expect(page.locator(".model").first.locator("p")).to_have_count(2)
    page.get_by_label("Use writer").click()
    expect(lyrics).to_have_value(re.compile(rf"{finished}\.?\n.+$"))


def test_stopping_a_comparison_leaves_no_card_waiting(page, studio):
    start(page, studio, BARS[0])
    expect(page.locator(".beats span")).to_have_text(["8"])
    page.route("**/api/analyze", lambda _: None)  # so that the first card never gets its line
    page.locator("#compare").click()
    expect(page.locator(".model")).to_contain_text("Writing…")
    page.locator("#stop").click()
    expect(page.locator(".model")).to_contain_text("Stopped.")
    expect(page.locator(".model")).not_to_contain_text("Writing…")


def test_a_form_on_another_origin_is_refused(page, studio, bare_studio):
    form = f'<form method="post" action="{studio}api/finish"><button>Send</button></form>'
    page.route(bare_studio, lambda route: route.fulfill(content_type="text/html", body=form))
    page.goto(bare_studio)
    with page.expect_response(f"{studio}api/finish") as answer:
        page.get_by_role("button").click()
    assert answer.value.status == 403
