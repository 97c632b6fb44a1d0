"""What models write into the page, in headless Chromium. Most tests play the model's part."""

import re

from playwright.sync_api import expect

from barsmith.phonetics.syllables import count_syllables
from barsmith.registry import MODELS
from barsmith.studio.markup import word_diff

BARS = [
    "I left my keys beside the gate",
    "I walked the river in the snow",
    "The bus was gone and I was late",
    "And watched the yellow windows glow",
]
VERSE = "\n".join(BARS)
NEW = ["I put my dinner on a plate", "The morning paper has to wait"]


def change(line, before, *options):
    diffs = [word_diff(before, option) for option in options]
    return {"line": line, "before": before, "options": options, "diffs": diffs}


def test_a_rewrite_follows_its_line_and_closes_when_that_is_edited(tab):
    tab.write(VERSE)
    for edit in (
        ["Shift+ArrowDown", "Backspace"],
        ["Backspace"],
        ["End", "Delete"],
        ["ArrowRight", "Enter"],
        ["End", "s"],
    ):
        tab.go_to(2, "Alt+Enter")
        job = tab.job("options").send(NEW[0])
        expect(tab.tray).to_be_visible()
        tab.press(*edit)
        expect(tab.tray).to_be_hidden()
        expect(tab.status).to_contain_text("The line changed")
        assert job.is_stopped
        tab.press("Control+z")
        tab.shows(VERSE)

    expect(tab[".label"]).to_have_text(list("ABAB"))
    tab.go_to(2, "Alt+Enter", "Control+Home")
    tab.type("[Verse]\n")
    job = tab.job("options").send(NEW[0])
    assert (job.request["replacing"], job.request["labels"]) == (BARS[2], list("ABAB"))
    tab[".option"].click()
    tab.shows("[Verse]\n" + VERSE.replace(BARS[2], NEW[0]))


def test_typing_goes_on_as_offers_appear_and_tab_leads_to_them(tab):
    tab.write(f"{BARS[0]}\n")
    tab["#next"].click()
    tab.job("options").send(*NEW).end()
    expect(tab[".option"]).to_have_count(2)
    tab.type("1 of 2 words")
    tab.shows(f"{BARS[0]}\n1 of 2 words")
    tab.press("Tab", "2")
    tab.shows(f"{BARS[0]}\n{NEW[1]}\n1 of 2 words")
    expect(tab.lyrics).to_be_focused()


def test_streamed_lines_follow_their_verse_around_typing(tab):
    tab.write(f"{BARS[0]}\n\nhook").go_to(0, "Control+Shift+Enter")
    job = tab.job("finish")
    tab.type("[Ver")
    job.send(NEW[0])
    expect(tab.status).to_have_text("Bar 2 of 16…")
    tab.type("se]\n")
    tab.press("Control+End")
    tab.type(" line")
    job.send(NEW[1], BARS[1])
    expect(tab.status).to_have_text("Bar 4 of 16…")
    tab.press("Escape")
    assert job.is_stopped
    tab.shows("\n".join(["[Verse]", BARS[0], *NEW, BARS[1], "", "hook line"]))
    tab.press("Control+z")
    tab.shows("\n".join(["[Verse]", BARS[0], NEW[0], "", "hook line"]))


def test_finishing_stops_when_the_verse_is_deleted_split_or_replaced(tab):
    for edit in (
        ["Shift+ArrowDown", "Shift+ArrowDown", "Delete"],
        ["End", "Enter"],
        ["ArrowDown", "ArrowRight", "Enter"],
        ["Control+a", "x"],
    ):
        tab.write(f"{BARS[0]}\n{BARS[1]}\n\n{BARS[2]}").go_to(0, "Control+Shift+Enter")
        job = tab.job("finish")
        tab.press(*edit)
        expect(tab.status).to_have_text("Stopped, since the verse changed.")
        assert job.is_stopped
    tab.press("Control+Shift+Enter")
    job = tab.job("finish")
    tab["#songs"].click()
    tab["#new-song"].click()
    expect(tab[".cm-placeholder"]).to_be_visible()
    assert job.is_stopped


def test_a_clean_edit_applied_early_goes_on_and_says_what_it_missed(tab):
    lines = ["darn the rain", "the darn bus", "darn the rain", "a darn shame", "a grim line"]
    tab.write("\n".join(lines))
    tab["#clean"].click()
    tab.job("clean").end()
    expect(tab.status).to_have_text("Nothing to clean.")
    tab["#tray [name=strict]"].check()
    job = tab.job("clean").send(change(0, lines[0], "curse the rain", "blame the rain"))
    assert job.request == {"before": lines, "mute": False, "strict": True}
    tab[".change button:text('blame')"].click()
    tab["#tray-action"].click()
    expect(tab.status).to_have_text("1 line changed. More may follow…")

    job.send(change(1, lines[1], "the slow bus"), change(2, lines[2], "curse the rain"))
    job.send(change(3, lines[3], "a real shame"), {"line": 4, "category": "gore"}).end()
    tab.go_to(1, "End", "!", "Control+Home", "Enter")
    expect(tab[".change small"]).to_have_text(["line 4", "edited since", "line 5"])
    tab[".change input"].last.uncheck()
    tab["#tray-action"].click()
    tab.shows("\nblame the rain\nthe darn bus!\nblame the rain\na darn shame\na grim line")
    expect(tab["#status.error"]).to_contain_text("1 line that you edited did not")

    expect(tab[".flag"]).to_contain_text("gore")
    tab[".flag button"].click()
    assert tab.job("options").request["replacing"] == "a grim line"


def test_what_was_stopped_says_so(tab):
    tab.write("darn the rain")
    tab["#compare"].click()
    tab.job("compare").send({"model": "gan", "label": "LSTM-GAN"})
    expect(tab[".model"]).to_contain_text("Writing…")
    tab["#stop"].click()
    expect(tab[".model .hint"]).to_have_text("Stopped.")

    tab["#clean"].click()
    tab.job("clean").send(change(0, "darn the rain", "curse the rain"))
    expect(tab[".change"]).to_be_visible()
    tab["#stop"].click()
    tab["#tray-action"].click()
    expect(tab["#status.error"]).to_contain_text("stopped early")


def test_the_writer_offers_completes_and_cleans_lines(tab_with_models):
    tab = tab_with_models.write(f"{BARS[0]}\n")
    tab.steer(fewest="6", most="6", end="rent")
    tab["#next"].click()
    expect(tab[".option"].first).to_be_visible()
    expect(tab["#stop"]).to_be_hidden()
    offered = tab[".option .verse-text"].all_inner_texts()
    assert {(count_syllables(line), line.split()[-1]) for line in offered} == {(6, "rent")}
    assert len(set(offered)) == len(offered) > 1

    tab.steer(end="", bars="2")
    tab.write(f"{BARS[0]}\nThe bus was...")
    finished = [BARS[0], re.compile(r"^The bus was\b[^.]+\.?$")]
    tab.page.get_by_role("button", name="Complete line").click()
    tab[".option"].first.click()
    expect(tab[".cm-line"]).to_have_text(finished)
    tab.press("Control+z", "Control+Shift+Enter")
    expect(tab.status).to_have_text("Verse finished.")
    expect(tab[".cm-line"]).to_have_text(finished)

    tab.write("[Verse]\nThe <i> darn bus, again!")
    tab["#clean"].click()
    expect(tab[".change del"]).to_have_text(["darn"])
    tab["#tray-action"].click()
    expect(tab[".cm-line"].last).to_have_text(re.compile(r"^The <i> (?!darn).*bus, again!$"))


def test_every_model_continues_one_prompt(tab_with_models):
    tab = tab_with_models.write(BARS[0])
    tab.steer(bars="2", topic="river")  # which only the writer takes
    tab["#compare"].click()
    labels = [spec.label for spec in MODELS.values() if spec.stage]
    expect(tab[".model h3"]).to_contain_text(labels)
    expect(tab[".model button:enabled"]).to_have_count(len(labels))
    verse = tab[".model"].last.locator("p").all_inner_texts()
    assert verse[0] == BARS[0]
    tab[".model button"].last.click()
    tab.shows("\n".join(verse))
