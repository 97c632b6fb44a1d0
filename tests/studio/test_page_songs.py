"""Songs, tabs and the server's comings and goings, in headless Chromium."""

import json
from pathlib import Path

from playwright.sync_api import expect

FORMAT_1_STORAGE = Path(__file__).parents[1] / "fixtures/format_1/local_storage.json"


def rename(tab, name):
    tab["#title"].fill(name)
    tab.press("Enter")


def test_songs_are_files_that_are_listed_searched_renamed_and_opened(tab):
    assert tab.write("[Verse]\nthe café’s shut\nrain on the roof").saved().keys() == {"Untitled"}
    rename(tab, "Late <b>")
    expect(tab.page).to_have_title("Late <b> · Barsmith studio")
    tab["#songs"].click()
    upload = {"name": "old.json", "mimeType": "text/plain", "buffer": b'{"lyrics": "low road"}'}
    tab["#file"].set_input_files(upload)
    tab.shows("low road\n")
    assert tab.saved() == {
        "Late <b>": "[Verse]\nthe café’s shut\nrain on the roof",
        "old": "low road\n",
    }

    for name, reason in [("Late <b>", "already a song"), ("../out", "no slash")]:
        rename(tab, name)
        expect(tab.notice).to_contain_text(reason)
        expect(tab["#title"]).to_have_value("old")
    tab["#notice-close"].click()
    expect(tab.notice).to_be_hidden()

    tab["#songs"].click()
    expect(tab[".song b"]).to_have_text(["old", "Late <b>"])
    tab.type("CAFÉ'S")
    expect(tab[".song span"]).to_have_text(["the café’s shut"])
    tab[".song"].click()
    expect(tab["#title"]).to_have_value("Late <b>")
    expect(tab["#undo"]).to_be_disabled()
    tab.visit(tab.studio.origin)
    expect(tab[".cm-line"].last).to_have_text("rain on the roof")


def test_a_file_changed_elsewhere_is_shown_and_never_overwritten(tab):
    tab.write("my line").saved()
    file = tab.studio.songs / "Untitled.txt"
    file.write_bytes(b"my line\r\ntheir line")
    tab.shows("my line\ntheir line")
    file.write_text("an old copy")
    tab.shows("an old copy")
    tab.press("Control+z")
    assert tab.saved() == {"Untitled": "my line\ntheir line"}

    def change_it_first(route):
        file.write_text("all theirs")
        route.continue_()

    tab.page.route("**/songs/save", change_it_first, times=1)
    tab.go_to(0, "O")
    expect(tab.notice).to_contain_text("changed elsewhere")
    assert tab.saved() == {"Untitled": "all theirs", "Untitled 2": "Omy line\ntheir line"}


def test_typing_outlasts_a_slow_save_and_a_reload_in_the_middle_of_one(tab):
    def type_during_a_save(before, during):
        held = []
        tab.page.route("**/save", lambda route: held.append((route, route.fetch())), times=1)
        tab.type(before)
        while not held:
            tab.page.wait_for_timeout(20)
        tab.type(during)
        return held[0]

    route, response = type_during_a_save("one", " two")
    route.fulfill(response=response)
    assert tab.saved() == {"Untitled": "one two"}
    type_during_a_save(" three", " four")
    tab.visit(tab.studio.origin).shows("one two three four")
    assert tab.saved() == {"Untitled": "one two three four"}


def test_what_a_crashed_browser_kept_does_not_replace_a_later_save(tab):
    kept = {}

    def copy_the_storage(route):
        kept.update(tab.page.evaluate("({ ...localStorage })"))
        route.continue_()

    tab.write("one").saved()
    tab.page.route("**/save", copy_the_storage, times=1)
    tab.write("one two").saved()
    tab.write("one two three").saved()
    tab.page.evaluate("(kept) => { Object.assign(localStorage, kept) }", kept)
    tab.visit(tab.studio.origin)
    assert tab.saved() == {"Untitled": "one two three", "Untitled 2": "one two"}
    expect(tab.notice).to_contain_text("“Untitled” was changed elsewhere")


def test_two_tabs_undo_their_own_typing_and_keep_each_others_controls(tab):
    tab.write("first\nsecond\nthird").saved()
    other = tab.another()
    tab.go_to(1, "A")
    other.shows("first\nAsecond\nthird")
    other.go_to(0, "B", "Control+End", "C")
    tab.shows("Bfirst\nAsecond\nthirdC")
    tab.press("Control+z")
    other.shows("Bfirst\nsecond\nthirdC")

    tab.steer(topic="rain")
    other.steer(bars="8")
    rename(other, "Ours")
    expect(tab["#title"]).to_have_value("Ours")
    for each in tab, other:
        expect(each["[name=topic]"]).to_have_value("rain")
        expect(each["[name=bars]"]).to_have_value("8")
    assert tab.saved().keys() == {"Ours"}


def test_the_page_recovers_when_the_server_is_back(tab):
    tab.write("shut the gate").saved()
    tab.studio.stop()
    try:
        tab.type("\nI was late")
        expect(tab.notice).to_contain_text("not answering")
    finally:
        tab.studio.start()
    expect(tab.notice).to_be_hidden()
    expect(tab[".label"]).to_have_text(["A", "A"])
    assert tab.saved() == {"Untitled": "shut the gate\nI was late"}


def test_a_draft_in_format_1_opens_whole_and_becomes_a_song_once_the_token_is_shown(tab):
    stored = json.loads(FORMAT_1_STORAGE.read_text(encoding="utf-8"))
    draft = json.loads(stored["barsmith.draft"])
    (tab.studio.songs / "Draft.txt").write_text("another")
    assert "token" not in tab.page.url
    tab.page.evaluate("(old) => { localStorage.clear(); Object.assign(localStorage, old) }", stored)
    tab.visit(tab.studio.origin).shows(draft)
    expect(tab.notice).to_contain_text("whole address")
    for name, value in json.loads(stored["barsmith.steering"]).items():
        expect(tab[f"[name={name}]"]).to_have_value(value)
    expect(tab["html"]).to_have_attribute("data-theme", "dark")

    for _ in "12":
        assert tab.visit().saved() == {"Draft": "another", "Draft 2": draft}
        tab.shows(draft)


def test_open_signs_a_browser_in_by_a_private_file(tab, new_studio, tmp_path):
    opened = tmp_path / "opened"
    with new_studio("--open", BROWSER=f"sh -c 'echo %s > {opened}'") as studio:
        while not (opened.exists() and opened.read_text()):
            tab.page.wait_for_timeout(20)
        (redirect,) = studio.home.glob("*.html")
        assert opened.read_text().strip() == redirect.as_uri()
        assert redirect.stat().st_mode & 0o077 == 0
        tab.studio = studio
        assert tab.visit(redirect.as_uri()).write("I am in").saved() == {"Untitled": "I am in"}
    assert not redirect.exists()
