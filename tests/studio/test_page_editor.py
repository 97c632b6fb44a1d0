"""Typing, the marks and the controls, in headless Chromium."""

from pathlib import Path

from playwright.sync_api import expect

from barsmith.analysis.analyze import analyze

VERSE = """I left my keys beside the gate
The bus was gone and I was late
I walked the river in the snow
And watched the yellow windows glow"""
SAMPLE = Path(__file__).parents[2] / "data/sample/rap/all-night-radio.txt"


def test_typing_colours_rhymes_and_is_undone_copied_and_downloaded(tab):
    addresses = []
    tab.page.on("request", lambda request: addresses.append(request.url))
    tab.page.reload()
    text = f"[Verse]\n{VERSE}"
    tab.write(text.removesuffix(" glow")).type(" glow")
    expect(tab[".label"]).to_have_text(list("AABB"))
    expect(tab[".stresses b"]).to_have_text(["8"] * 4)
    expect(tab["[data-score=rhyme_density] b"]).to_have_text(f"{analyze(VERSE).rhyme_density:.2f}")
    gate, late, glow = (
        tab[f"mark:has-text('{word}')"].get_attribute("data-colour")
        for word in ("gate", "late", "glow")
    )
    assert gate == late != glow
    expect(tab[".kin"]).to_contain_text(["snow", "glow"])

    tab.press("Home", "O", "Control+z")
    tab.shows(text)
    tab.press("Control+Shift+z")
    edited = text.replace("And", "OAnd")
    tab["#copy"].click()
    expect(tab.status).to_have_text("Copied.")
    assert tab.page.evaluate("navigator.clipboard.readText()") == edited
    with tab.page.expect_download() as download:
        tab.press("Control+s")
    assert download.value.path().read_text() == edited
    assert all(address.startswith(tab.studio.origin) for address in addresses)


def test_html_stays_text_and_marks_follow_edits_before_the_next_analysis(tab):
    text = "🎤 <img src=x onerror=alert(1)> &amp; <b>darn</b> cat\n</div><script>hat</script>"
    tab.write(text)
    expect(tab["mark.profane"]).to_have_text("darn")
    tab.page.route("**/analyze", lambda _: None)
    tab.go_to(0)
    tab.type("so\nthen ")
    tab.shows(f"so\nthen {text}")
    expect(tab["mark.profane"]).to_have_text("darn")
    expect(tab[".cm-line :is(b, script, img[src])"]).to_have_count(0)


def test_an_input_method_composes_while_lines_and_marks_arrive(tab):
    tab.write("I left my keys beside the gate\n\nlate ").go_to(
        0, "Control+Shift+Enter", "Control+End"
    )
    job, ime = tab.job("finish"), tab.page.context.new_cdp_session(tab.page)
    lines = ["The bus was gone and I can't wait", "I put my dinner on a plate"]
    for text, line in zip(["か", "かな"], lines, strict=True):
        ime.send(
            "Input.imeSetComposition",
            {"text": text, "selectionStart": len(text), "selectionEnd": len(text)},
        )
        job.send(line)
        expect(tab[f"mark:has-text('{line.split()[-1]}')"]).to_be_visible()
    tab.lyrics.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    ime.send("Input.insertText", {"text": "仮名"})
    assert not job.is_stopped
    text = "\n".join(["I left my keys beside the gate", *lines, "", "late 仮名"])
    tab.shows(text)
    assert tab.saved() == {"Untitled": text}


def test_undo_and_picks_are_shown_where_the_caret_is_off_screen(tab):
    def scroll_away():
        tab[".cm-scroller"].evaluate("(sheet) => sheet.scrollTo(0, sheet.scrollHeight)")
        expect(tab[".cm-line:text('the end')"]).to_be_in_viewport()

    tab.write("my gate" + "\n" * 60 + "the end").go_to(0, "End", "Control+k")
    rhyme = tab["#rhymes button:focus"].inner_text()
    scroll_away()
    tab.press("Enter")
    expect(tab[".cm-line"].filter(has_text=f"my {rhyme}")).to_be_in_viewport()
    scroll_away()
    tab["#undo"].click()
    expect(tab[".cm-line"].filter(has_text="my gate")).to_be_in_viewport()

    tab.press("Control+Shift+Enter", "Control+End")
    tab.job("finish").send("a written line").end()
    scroll_away()
    tab.press("Control+z")
    expect(tab[".cm-line"].filter(has_text="my gate")).to_be_in_viewport()


def test_the_controls_are_sent_and_reset_resets_only_the_density(tab):
    tab.write(VERSE).steer(
        brief="a diss", topic="keys", use="Marcus, rent day,", end="rent",
        scheme="ABAB", bars="8", most="9", density="0.9",
    )  # fmt: skip
    asked = {
        "brief": "a diss", "topic": "keys", "use": ["Marcus", "rent day"], "end": "rent",
        "flow": "", "scheme": "ABAB", "bars": 8, "before": VERSE.split("\n"),
    }  # fmt: skip
    tab["#finish"].click()
    assert tab.job("finish").request == asked | {"syllables": [1, 9], "density": 0.9}
    tab["#density-reset"].click()
    tab.steer(fewest="6", most="")
    tab["#finish"].click()
    assert tab.job("finish").request == asked | {"syllables": [6, 32], "density": None}
    tab.steer(flow="la di da")
    tab["#finish"].click()
    assert tab.job("finish").request == asked | {
        "flow": "la di da",
        "syllables": None,
        "density": None,
    }
    expect(tab["summary .steered"]).to_have_text("5")

    tab.steer(bars="0")
    tab["summary"].click()
    tab["#finish"].click()
    expect(tab["[name=bars]"]).to_be_focused()


def test_on_a_phone_marks_keep_to_their_lines_and_nothing_is_cut_off(phone):
    def is_whole(selector):
        for part in phone[selector].all():
            expect(part).to_be_in_viewport(ratio=0.99)
            assert part.evaluate("(part) => part.scrollWidth <= part.clientWidth + 1")

    is_whole("header button, #actions button, #tabs button, #lookup > :visible, #rhymes .hint")
    phone.write(SAMPLE.read_text(encoding="utf-8"))
    phone.page.wait_for_function("""() => {
        const top = (node) => node.getBoundingClientRect().top;
        const all = (selector) => [...document.querySelectorAll(selector)];
        const lines = all(".cm-line:not(.header)").filter((line) => line.textContent);
        const labels = all(".label").map((label) => top(label.parentNode));
        return labels.length > 9 && lines.every((line, n) => Math.abs(top(line) - labels[n]) < 1);
    }""")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375
    phone["#query"].fill("gate")
    phone.press("Enter")
    expect(phone["#rhymes h3"].first).to_be_visible()
    is_whole("#rhymes h3 >> nth=0")
    assert phone["#sheet"].bounding_box()["height"] > 667 / 2

    phone["#next"].tap()
    phone.job("options").send({"error": "there is no model here. " * 9})
    phone["#status-close"].tap()
    expect(phone.status).to_be_empty()
    phone["#tabs [value=finder]"].tap()
    assert phone["#sheet"].bounding_box()["height"] > 667 * 0.75
