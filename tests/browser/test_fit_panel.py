"""From a table among the run's files to the best run of a sweep over three factors."""

from playwright.sync_api import expect
from user import expect_readouts, fill_in, open_tab, press, serious_violations, unfold

import lifelab


def test_a_table_is_fitted_outlives_a_reload_and_comes_off(open_page):
    run = lifelab.simulate(lifelab.model("epidemic"), seed=9, parameters={"contagion": 0.3})
    ill = run.series(12)["ill"]
    table = "day,ill\n" + "".join(f"{day},{count}\n" for day, count in enumerate(ill))
    page = open_page("lang=en&model=epidemic")
    open_tab(page, "Code")
    unfold(page, "Data files")
    with page.expect_file_chooser() as chooser:
        press(page, "Add data files…")
    chooser.value.set_files({"name": "ill.csv", "mimeType": "text/csv", "buffer": table.encode()})
    open_tab(page, "Lab", "Fit")
    page.get_by_label("Table", exact=True).select_option("ill.csv")
    expect(page.get_by_label("Compare with")).to_have_value("ill")
    error = page.locator("output[name=error]")
    expect(error).not_to_have_text("…")
    before = float(error.get_attribute("data-value"))
    assert not serious_violations(page)

    press(page, "Find the best parameters")
    expect(page.get_by_label("Factor 3", exact=True)).to_be_hidden()
    for menu, name in {
        "What to vary": "ill",
        "And also": "recovery",
        "Factor 3": "contagion",
    }.items():
        page.get_by_label(menu, exact=True).select_option(name)
    fill_in(page, values="0.002", by_values="0.05", by_3_values="0.1, 0.3, 0.9", trials=2)
    press(page, "Run the experiment")
    expect(page.locator(".job:visible")).to_have_attribute("data-job", "finished", timeout=60_000)
    expect(page.locator(".best-fit")).to_contain_text("contagion 0.3")
    press(page, "Open the best run")
    expect_readouts(page, generation=12)
    expect(error).not_to_have_text("…")
    best = error.get_attribute("data-value")
    assert float(best) < before / 2

    page.reload()
    expect_readouts(page, generation=12)
    open_tab(page, "Lab", "Fit")
    expect(error).to_have_attribute("data-value", best)
    press(page, "Take the observations off")
    expect(error).to_be_hidden()
    expect(page.get_by_role("button", name="Observations", exact=True)).to_be_hidden()
