"""Finding and picking rhymes, in headless Chromium."""

import time

from playwright.sync_api import expect


def pick(tab, query, number=0):
    expect(tab["#query"]).to_have_value(query)
    rhyme = tab["#rhymes:not([inert]) button"].nth(number)
    rhyme.click()
    return rhyme.inner_text()


def test_a_second_pick_swaps_the_first(tab):
    tab.write("all night long").click("night")
    pick(tab, "night")
    second = pick(tab, "night", 1)
    tab.shows(f"all {second} long")
    tab.press("Control+z", "Control+z")
    tab.shows("all night long")


def test_a_selection_by_keys_or_a_triple_click_is_looked_up_and_replaced(tab):
    tab.write("shut the gate\nin the snow\nlast line").click("gate")
    tab.go_to(1, "End", *["Shift+ArrowLeft"] * 8)
    first = pick(tab, "the snow")
    tab.shows(f"shut the gate\nin {first}\nlast line")
    tab.click("gate", click_count=3)
    tab.shows(f"{pick(tab, 'shut the gate')}\nin {first}\nlast line")


def test_a_click_past_the_last_word_adds_the_rhyme(tab):
    tab.write("shut the gate\nand I was").click("gate")
    tab.click("was", past=40)
    pick(tab, "gate")
    second = pick(tab, "gate", 1)
    tab.shows(f"shut the gate\nand I was {second}")
    tab.click("gate")
    tab.click("gate", past=40)
    tab.shows(f"shut the gate {pick(tab, 'gate')}\nand I was {second}")


def test_only_the_word_changes_and_it_keeps_its_case(tab):
    for line, word, edited, case in [
        ("he said 'gate' to me", "gate", "he said '{}' to me", str),
        ("he said ‘in the rain’ to me", "rain", "he said ‘in the {}’ to me", str),
        ("🎤 “Night, night”", "Night", "🎤 “{}, night”", str.capitalize),
        ("OPEN THE DOOR!", "DOOR", "OPEN THE {}!", str.upper),
        ("I keep runnin' on", "runnin'", "I keep {} on", str),
    ]:
        tab.write(line).click(word)
        tab.shows(edited.format(case(pick(tab, word))))
    tab.write('he said "snow," to me').go_to(0, *["ArrowRight"] * 7, *["Shift+ArrowRight"] * 9)
    tab.shows(f'he said "{pick(tab, "snow")}," to me')


def test_rhymes_are_found_by_length_and_meaning(tab):
    tab["#query"].fill("paper chaser")
    tab.page.get_by_label("Rhymes about").fill("money")
    with tab.page.expect_request(lambda sent: '"syllables":2' in (sent.post_data or "")) as sent:
        tab.page.get_by_label("Syllables to rhyme").select_option("2")
    assert sent.value.post_data_json == {"text": "paper chaser", "syllables": 2, "about": "money"}
    expect(tab["#rhymes:not([inert]) h3"]).to_have_text(["2 syllables"])


def test_a_double_tap_selects_a_word_and_a_handle_widens_the_selection(phone):
    snow = phone.write("shut the gate now\nin the snow again").box_of("snow")
    finger = {"x": snow["x"] + snow["width"] / 2, "y": snow["y"] + 8}
    screen, start = phone.page.context.new_cdp_session(phone.page), time.time()
    for count, (kind, points) in enumerate([("touchStart", [finger]), ("touchEnd", [])] * 2):
        touch = {"type": kind, "touchPoints": points, "timestamp": start + count * 0.06}
        screen.send("Input.dispatchTouchEvent", touch)
    phone.page.wait_for_function("() => getSelection().toString() === 'snow'")
    expect(phone["#query"]).to_have_value("snow")
    # The handles are the system's. All that a page sees of a drag is its selection growing.
    phone.page.evaluate("getSelection().modify('extend', 'forward', 'word')")
    expect(phone["#query"]).to_have_value("snow again")
    rhyme = phone["#rhymes:not([inert]) button"].first
    rhyme.tap()
    phone.shows(f"shut the gate now\nin the {rhyme.inner_text()}")
