"""The flow grid and its playback, in headless Chromium."""

from playwright.sync_api import expect

from barsmith.analysis.analyze import analyze

COUPLET = ["I left my keys beside the gate", "The bus was gone and I was late"]
# Notes when each oscillator starts, by its wave: a square is a click, and a triangle a syllable.
LISTEN = """() => {
  const { start } = OscillatorNode.prototype;
  window.heard = { square: [], sine: [], triangle: [] };
  OscillatorNode.prototype.start = function (time) {
    heard[this.type].push(time);
    start.call(this, time);
  };
}"""


def steps_of(lines):
    placed = [syllable for line in analyze(lines).flow_grid() for syllable in line]
    return [16 * syllable.bar + syllable.step for syllable in placed]


def test_the_grid_shows_the_carets_verse_and_marks_a_crowded_bar(tab):
    tab.write("\n".join(["[Verse]", *COUPLET, "", "la " * 13]))
    expect(tab[".step:not(:empty)"]).to_have_text(["la"] * 13)
    expect(tab["#flow-note"]).to_have_text("One likely flow")
    expect(tab[".crowded"]).to_have_count(0)
    tab.page.get_by_label("Tempo").fill("120")
    expect(tab[".stresses .crowded"]).to_have_text(["13"])
    expect(tab["#flow-note"]).to_contain_text("about 12 syllables fit")

    tab.go_to(1)
    expect(tab[".step.current"]).to_have_text(
        ["I", "left", "my", "keys", "be-", "side", "the", "gate"]
    )
    cells = tab[".step"].all_inner_texts()
    assert [at for at, text in enumerate(cells) if text] == steps_of(COUPLET)
    expect(tab[".step.stressed[data-colour]"]).to_contain_text(["gate", "late"])
    tab["#same-flow"].click()
    request = tab.job("options").request
    assert (request["flow"], request["before"]) == (COUPLET[0], COUPLET[:1])


def test_syllables_play_on_their_steps_after_a_bar_of_clicks(tab):
    tab.write(COUPLET[0]).page.evaluate(LISTEN)
    tab.page.get_by_label("Tempo").fill("200")
    tab["#play"].click()
    expect(tab[".step.playing"]).to_be_visible()
    tab.page.wait_for_function("() => heard.triangle.length >= 8")
    tab.press("Escape")
    expect(tab[".playing"]).to_have_count(0)
    heard = tab.page.evaluate("heard")
    clicks, kicks, syllables = (
        [round((time - heard["square"][0]) * 200 / 60 * 4) for time in times]
        for times in heard.values()
    )
    assert (clicks[:5], kicks[0]) == ([0, 4, 8, 12, 16], 16)
    assert syllables[:8] == [16 + step for step in steps_of(COUPLET[:1])]
