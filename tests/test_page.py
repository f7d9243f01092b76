"""Each view's main job, in real Chromium. A page that logs an error, or breaks its security policy, fails the test."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import PATIENCE, Served, eventually
from support import RING, pigeons

import pysolve

RAMSEY = """
n(1..20). { e(X,Y) } :- n(X), n(Y), X < Y. #show e/2.
:- not e(1,2).
colour(X,Y,red) :- e(X,Y).
colour(X,Y,blue) :- n(X), n(Y), X < Y, not e(X,Y).
:~ colour(A,B,K), colour(A,C,K), colour(A,D,K), colour(B,C,K), colour(B,D,K), colour(C,D,K). [1,A,B,C,D]
"""
"""Solutions come at once, each with an edge to show, and no search will prove the fewest cliques of one colour."""
expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="module")
def browser(request):
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser") or playwright.chromium.executable_path
        if not Path(path).exists():
            (pytest.fail if request.config.getoption("--need-browser") else pytest.skip)("there is no Chromium")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser, tmp_path):
    context = browser.new_context(
        viewport={"width": 1100, "height": 800}, permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(1000 * PATIENCE)
    servers, faults = [], []

    def open_page(*files, view="rules"):
        servers.append(served := Served(tmp_path, *files, "--no-browser", "--time-limit=9999"))
        page = context.new_page()
        page.served = served
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "409" in message.text or faults.append(message.text))
        page.on("request", lambda it: f"//127.0.0.1:{served.port}/" in it.url or faults.append(it.url))
        page.on("dialog", lambda dialog: dialog.accept())
        # Chromium starts to intercept a moment after a page's first route is set, and a request can slip through
        # meanwhile. This route matches nothing, and has it intercept from the start.
        page.route("nothing:", lambda route: route.continue_())
        page.goto(f"{served.address}#{view}")
        return page

    yield open_page
    context.close()
    for each in servers:
        each.close()
    assert faults == []


def shows(page, id, text):
    expect(page.locator(f"#{id}")).to_contain_text(text)


def point(page, board, row, column):
    """Return where a point of a board is on the page. Whole numbers are the middles of cells."""
    expect(page.locator(f"#{board}:not(.stale) .overlay")).to_be_attached()
    where = """([id, x, y]) => {
        const point = new DOMPoint(x, y).matrixTransform(document.querySelector(`#${id} .overlay`).getScreenCTM());
        return [point.x, point.y];
    }"""
    return page.evaluate(where, [board, 40 * column, 40 * row])


def click(page, board, row, column, **options):
    page.mouse.click(*point(page, board, row, column), **options)


def hold_first(page, text):
    """Hold back the first request whose body has this text. Return a function that lets it go."""
    held = []

    def handle(route):
        if not held and text in (route.request.post_data or ""):
            held.append(route)
        else:
            route.continue_()

    def release():
        eventually(lambda: page.evaluate("true") and held)[0].continue_()

    page.route("**/*", handle)
    return release


def test_the_examples_open_and_a_switch_changes_the_count(open_page):
    page = open_page()
    shows(page, "rules-verdict", "1 solution, and that is all")
    page.get_by_role("switch", name="connected").uncheck()
    shows(page, "count", "Count: 270.")
    expect(page.locator(".lines .off")).to_have_text(":- land(R,C), not reached(R,C).")
    for _ in range(11):
        before = page.inner_text("#which")
        page.click("#next")
        expect(page.locator("#which")).not_to_have_text(before)
    shows(page, "which", "12 of ")
    page.select_option("#project", "castles/4x2.lp")
    shows(page, "rules-verdict", "Count: 10.")


def test_the_switches_stay_in_place_under_a_longer_verdict(open_page, write):
    page = open_page(write("a.lp", "{ a; b }.\n%@ rule first: no a\n:- a.\n").name)
    shows(page, "count", "Count: 2.")
    place = page.get_by_role("switch").bounding_box()
    page.get_by_label("a.lp").fill(f'#include "{"no such file " * 10}".')
    shows(page, "rules-verdict", "no such file")
    assert page.get_by_role("switch").bounding_box() == place


def test_a_switch_takes_a_click_during_which_an_answer_comes(open_page, write):
    page = open_page(write("a.lp", "{ a; b }.\n%@ rule first: no a\n:- a.\n%@ rule second: no b\n:- b.\n").name)
    shows(page, "rules-verdict", "1 solution")
    release = hold_first(page, '"describe"')
    page.get_by_role("switch", name="first").uncheck()
    page.get_by_role("switch", name="second").hover()
    page.mouse.down()
    release()
    shows(page, "count", "Count: 2.")
    page.mouse.up()
    expect(page.get_by_role("switch", name="second")).not_to_be_checked()
    shows(page, "count", "Count: 4.")


def test_edits_errors_and_findings(open_page, write):
    page = open_page(write("a.lp", "{ p(1..2) }.\n").name)
    shows(page, "rules-verdict", "1 solution shown")
    shows(page, "count", "Count: 4.")
    page.get_by_label("a.lp").fill("{ p(1..2) }.\n:- p(1\n")
    expect(page.locator(".lines .error")).to_have_text(":- p(1")
    expect(page.locator("#count")).to_be_empty()
    page.get_by_label("a.lp").fill("{ p(1..2) }.\n:- not p(1).\n:- pp(2).\n")
    expect(page.locator(".lines .finding")).to_have_text(":- pp(2).")
    shows(page, "count", "Count: 2.")
    page.click("#tables td:text-is('1')")
    shows(page, "rules-account", "p(1) always holds")
    page.click("#random")
    expect(page.locator("#rules-account")).to_be_empty()
    page.click("#compare")
    shows(page, "rules-account", "they agree")


def test_an_explanation_is_marked_in_the_rules_and_on_the_board(open_page, write):
    page = open_page(write("board.txt", "1.2\n...\n"))
    shows(page, "rules-account", "island (1,3) needs 2 bridges")
    expect(page.locator(".lines .clash").first).to_be_attached()
    expect(page.locator('#rules-picture circle[stroke="#e5484d"]')).to_have_count(2)


def test_a_click_on_the_picture_asks_why(open_page, write):
    page = open_page(write("ring.lp", RING))
    click(page, "rules-picture", 1, 2)
    shows(page, "rules-account", "bridge(1,1,1,3,1) always holds")


def test_a_search_is_plotted_stopped_and_replaced(open_page, write):
    page = open_page(write("a.lp", RAMSEY).name)
    expect(page.locator("#plot .cost path")).to_be_attached()
    page.click("#stop")
    shows(page, "rules-verdict", "Not proved optimal")
    expect(page.locator("#tables")).to_contain_text("e/2")
    eventually(lambda: not page.served.children())
    page.get_by_label("a.lp").fill("n(0). n(X+1) :- n(X).")
    expect(page.locator("#tables")).to_be_empty()
    expect(page.locator("#stop")).to_be_visible()
    page.get_by_label("a.lp").fill("a.")
    shows(page, "count", "Count: 1.")
    eventually(lambda: not page.served.children())


def test_closing_the_tab_ends_its_work(open_page, write):
    page = open_page(write("a.lp", f"{pigeons(30)} n(0). n(X+1) :- n(X)."))
    expect(page.locator("#stop")).to_be_visible()
    eventually(page.served.children)
    page.close()
    eventually(lambda: not page.served.children())


def test_saving_reloading_and_changes_on_disk(open_page, write):
    path = write("a.lp", "{ a }.")
    page = open_page("a.lp")
    shows(page, "count", "Count: 2.")
    path.write_text("{ a; b }.")
    shows(page, "count", "Count: 4.")
    page.get_by_label("a.lp").fill("{ a; b; c }.")
    page.reload()
    shows(page, "count", "Count: 8.")
    assert path.read_text() == "{ a; b }."
    path.write_text("theirs.")
    shows(page, "banner", "has changed on disk")
    page.click("#save")
    page.click("#conflict >> text=Cancel")
    assert path.read_text() == "theirs."
    page.keyboard.press("Control+s")
    page.click("text=Overwrite it")
    expect(page.locator("#save")).to_be_disabled()
    assert path.read_text() == "{ a; b; c }."


def test_saving_twice_at_once_is_no_conflict(open_page, write):
    path = write("a.lp", "{ a }.")
    page = open_page("a.lp")
    release = hold_first(page, '"version"')
    page.get_by_label("a.lp").fill("b."), page.keyboard.press("Control+s")
    page.get_by_label("a.lp").fill("c."), page.keyboard.press("Control+s")
    shows(page, "tables", "c")
    assert path.read_text() == "{ a }."
    release()
    expect(page.locator("#save")).to_be_disabled()
    expect(page.locator("#conflict")).to_be_hidden()
    assert path.read_text() == "c."


def test_reverting_works_when_the_server_does_not_answer(open_page, write):
    page = open_page(write("a.lp", "{ a }.").name)
    page.get_by_label("a.lp").fill("b.")
    page.evaluate("() => { globalThis.fetch = () => Promise.reject(new TypeError()); }")
    page.click("text=Revert")
    expect(page.get_by_label("a.lp")).to_have_value("{ a }.")
    shows(page, "banner", "does not answer")


def test_why_is_about_the_solution_that_is_shown(open_page, write):
    page = open_page(write("a.lp", "{ a }.").name)
    shows(page, "count", "Count: 2.")
    page.click("#next")
    shows(page, "which", "2 of 2")
    page.fill("#atom", "a"), page.press("#atom", "Enter")
    expect(page.locator("#rules-account pre")).to_be_visible()
    page.click("#previous")
    expect(page.locator("#rules-account")).to_be_empty()


def test_users_text_stays_text(open_page, write):
    markup = "<img src=x onerror=alert(1)>"
    rules = f'%@ title {markup}\n{{ say("{markup}") }}.\n%@ rule r: {markup}\n:- not say(_).\n'
    rules += "%@ draw label(1,1,T) :- say(T)."
    page = open_page(write("<img>.lp", rules).name)
    shows(page, "rules-picture", markup)
    shows(page, "tables", markup)
    page.click("nav >> text=Play")
    shows(page, "play-title", markup)
    assert page.locator("img").count() == 1


def test_setting_a_board(open_page):
    page = open_page(view="set")
    shows(page, "set-verdict", "Exactly one")
    page.fill("#rows", "3"), page.fill("#columns", "3"), page.click("#empty")
    expect(page.locator("#undo")).to_be_enabled()
    click(page, "set-board", 1, 1)
    for key in ("3", "ArrowRight", "ArrowRight", "3", "ArrowDown", "ArrowDown", "3", "ArrowLeft", "ArrowLeft", "3"):
        page.keyboard.press(key)
    shows(page, "set-verdict", "Several solutions")
    expect(page.locator('#set-solutions [stroke="#ffd84d"]').first).to_be_attached()
    click(page, "set-board", 1, 1), page.keyboard.press("4")
    shows(page, "set-account", "cannot hold together")
    click(page, "set-board", 1, 3), page.keyboard.press("4")
    shows(page, "grade", "Grade: easy")
    shows(page, "needless", "needless")
    page.keyboard.press("Control+z")
    shows(page, "set-verdict", "No solution")
    page.click("#redo")
    shows(page, "set-verdict", "Exactly one")
    page.select_option("#format", "grid"), page.click("#copy")
    shows(page, "set-help", "Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "4.4\n...\n3.3\n"
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.path().read_text() == pysolve.parse("4.4\n...\n3.3").svg()


def test_a_board_takes_a_click_during_which_it_is_redrawn(open_page, write):
    page = open_page(write("board.lp", "puzzle(hashi). size(1,3). island(1,1,1).").name)
    release = hold_first(page, '"judge"')
    page.click("nav >> text=Set")
    page.mouse.move(*point(page, "set-board", 1, 3))
    page.mouse.down()
    release()
    expect(page.locator('#set-board circle[stroke="#e5484d"]')).to_be_attached()
    page.mouse.up()
    page.keyboard.press("1")
    shows(page, "set-verdict", "Exactly one")


def test_a_typed_clue_survives_a_change_of_view_and_an_edit_there(open_page, write):
    page = open_page(write("board.lp", "puzzle(hashi). size(1,3). island(1,1,1).").name, view="set")
    click(page, "set-board", 1, 3)
    release = hold_first(page, '"clue"')
    page.keyboard.press("2")
    page.click("nav >> text=Rules")
    text = page.get_by_label("board.lp")
    text.fill("puzzle(hashi). size(1,3). island(1,1,2).")
    release()
    expect(text).to_have_value(re.compile(r"island\(1,1,2\).*island\(1,3,2\)", re.S))


def test_undo_takes_back_only_a_clue_that_is_on_its_way(open_page, write):
    page = open_page(write("board.lp", "puzzle(hashi). size(1,3). island(1,1,1)."), view="set")
    click(page, "set-board", 1, 3), page.keyboard.press("1")
    shows(page, "set-verdict", "Exactly one")
    hold_first(page, '"clue"')
    click(page, "set-board", 1, 1), page.keyboard.press("2"), page.keyboard.press("Control+z")
    expect(page.locator("#set-verdict")).not_to_have_class(re.compile("busy"))
    expect(page.locator("#set-board text")).to_have_text(["1", "1"])


def test_a_limit_while_grading_ends_the_wait(open_page):
    page = open_page()
    records = '{"kind": "uniqueness", "solutions": 1}\n{"kind": "limit", "words": "Stopped."}\n'
    page.route("**/ask", lambda it: it.fulfill(body=records) if '"judge"' in it.request.post_data else it.continue_())
    page.click("nav >> text=Set")
    shows(page, "grade", "Stopped.")


def test_a_view_that_is_chosen_while_the_page_loads_waits_for_the_project(open_page):
    page = open_page()
    shows(page, "rules-verdict", "1 solution")
    opening = '{"project":"' + page.input_value("#project") + '"}'
    release = hold_first(page, opening)
    page.reload()
    page.evaluate("new Promise((done) => { addEventListener('hashchange', () => done()); location.hash = 'set'; })")
    assert page.is_hidden("#set-view")
    release()
    shows(page, "set-verdict", "Exactly one")


def test_a_pasted_or_generated_board(open_page):
    page = open_page(view="set")
    page.click("#paste")
    page.fill("#pasted", "puzzle(akari). size(1,3). wall(1,2). clue(1,2,2).")
    page.click("text=Use it")
    expect(page.locator("#project")).to_have_value("new akari")
    expect(page.locator("#set-board text")).to_have_text(["2"])
    shows(page, "set-verdict", "Exactly one")
    expect(page.locator("#undo")).to_be_enabled()
    page.fill("#rows", "5"), page.fill("#columns", "5"), page.click("#generate")
    expect(page.locator("#set-board text")).not_to_have_text(["2"])
    shows(page, "set-verdict", "Exactly one")


def test_playing_on_links_by_mouse(open_page, write):
    page = open_page(write("ring.lp", RING), view="play")
    click(page, "play-board", 1, 2), click(page, "play-board", 1, 2)
    page.click("#check")
    shows(page, "play-verdict", "This move is wrong")
    page.click("text=Take it back")
    page.reload()
    click(page, "play-board", 1, 2), click(page, "play-board", 2, 1), click(page, "play-board", 2, 3)
    page.click("#check")
    shows(page, "play-verdict", "No mistake so far")
    page.reload()
    click(page, "play-board", 3, 2)
    shows(page, "play-verdict", "Solved")


def test_playing_on_sides_with_crosses(open_page, write):
    page = open_page(write("loop.lp", "puzzle(slitherlink). size(1,2). clue(1,1,4)."), view="play")
    click(page, "play-board", 0.5, 2, button="right")
    expect(page.locator("#play-board .cross")).to_have_count(1)
    for row, column in ((0.5, 1), (1.5, 1), (1, 0.5), (1, 1.5)):
        click(page, "play-board", row, column)
    shows(page, "play-verdict", "Solved")


def test_playing_by_keyboard_with_hints(open_page, write):
    board = pysolve.generate("sudoku", (4, 4))
    givens = {row[:2] for row in board.facts["given"]}
    *digits, _ = (row[2] for row in pysolve.solve(board).solutions[0].rows("digit") if row[:2] not in givens)
    page = open_page(write("board.lp", pysolve.convert(board)), view="play")
    expect(page.locator("#hint")).to_be_enabled()
    page.focus("#play-board")
    for digit in digits:
        page.keyboard.press("PageDown"), page.keyboard.press(str(digit))
    page.keyboard.press("h")
    expect(page.locator("#play-board .look").first).to_be_attached()
    page.keyboard.press("h")
    page.click("text=Make this move")
    shows(page, "play-verdict", "Solved")


def test_moves_and_undo_do_nothing_while_the_rules_are_broken(open_page, write):
    path = write("a.lp", "{ a; b }.")
    page = open_page("a.lp", view="play")
    page.fill("#move", "a"), page.press("#move", "Enter")
    expect(page.locator("#take-back")).to_be_enabled()
    path.write_text("{ a; b")
    shows(page, "play-verdict", "a.lp:1")
    page.press("#move", "Enter"), page.press("#play-board", "Control+z")
    path.write_text("{ a; b }.")
    expect(page.locator("#restart")).to_be_enabled()


def test_a_step_unfolds_into_its_chain(open_page):
    page = open_page(view="play")
    page.select_option("#project", "sudoku/minimal.lp")
    shows(page, "play-title", "Sudoku")
    for label in ("Nudge", "Show the step"):
        page.click(f"#hint:text-is('{label}')")
    shows(page, "play-account", "row 7 has its 9, at (7,3)")
    page.click("#hint:text-is('Unfold it')")
    shows(page, "play-account", "(3) write 9 in cell (9,7)")


@pytest.mark.parametrize("view", ["rules", "set", "play"])
def test_each_view_fits_800_pixels(open_page, view):
    page = open_page(view=view)
    page.set_viewport_size({"width": 800, "height": 600})
    expect(page.locator(f"#{view}-view .picture svg").first).to_be_visible()
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [800, 600]
