"""The settings, and the Scores and Neurons tabs."""

import pytest
from playwright.sync_api import expect

from tests.support.playground import Playground


def test_settings_change_in_mid_run_and_keep_the_weights(page):
    play = Playground(page)
    play.press("Step")
    weights = play.weights()
    expect(play.field("Momentum")).to_be_hidden()
    play.field("Method").select_option("sgd")
    expect(play.field("Learning rate")).to_have_value("0.3")
    play.type("Momentum", "0,5")
    play.type("Batch size", "all")
    play.type("At test % wrong", "7%")
    play.type("At epoch", "2,000")
    play.field("L2 slider").press("ArrowRight")
    play.field("Loss").select_option("cross_entropy")
    play.field("Shuffle").uncheck()
    experiment = play.on_server()
    wanted = {"momentum": 0.5, "batch_size": None, "stop_epoch": 2000, "l2": 0.0001, "shuffle": False}
    assert experiment["training"].items() >= wanted.items()
    assert experiment["training"]["until"]["test_miss"] == 0.07
    assert (experiment["network"]["weights"], experiment["progress"]["epoch"]) == (weights, 1)


@pytest.mark.parametrize(
    ("label", "text", "reason", "kept"),
    [
        ("Noise", "2000", "data.noise", "0%"),
        ("Learning rate", "quick", "is not a number", "0.05"),
        ("Shape", "[2,999,1]", "999 neurons in a layer", "[2,4,1]"),
        ("Shape", "[3,4,1]", "starts with 2 and ends with 1", "[2,4,1]"),
    ],
)
def test_a_bad_value_is_explained_and_changes_nothing(page, label, text, reason, kept):
    play = Playground(page)
    play.type(label, text)
    expect(page.get_by_role("alert")).to_contain_text(reason)
    expect(play.field(label)).to_have_value(kept)
    expect(play.button("Undo")).to_be_disabled()


def test_the_shape_is_typed_and_each_layer_can_have_its_activation(page):
    play = Playground(page)
    play.type("Shape", "[2, 5, 3, 1]")
    play.shows("shape", "[2,5,3,1]")
    play.field("Output")
    page.locator("np-layer-activations select").last.select_option("relu")
    expect(play.field("Activation")).to_have_value("Mixed")
    assert play.on_server()["network"]["activation"] == ["sigmoid", "relu"]
    play.type("Shape", "[2,1]")
    play.shows("shape", "[2,1]")
    expect(play.field("Activation")).to_be_hidden()


def test_the_perceptron_rule_offers_to_drop_the_hidden_layers(page):
    play = Playground(page, "/?preset=blobs")
    play.field("Method").select_option("perceptron")
    play.press("Remove them")
    play.shows("shape", "[2,1]")
    expect(play.field("Method")).to_have_value("perceptron")


def test_size_test_share_and_columns(page):
    play = Playground(page)
    play.type("Points", "200")
    play.type("Test share", "10")
    play.shows("learn-count", "180")
    play.press("Real")
    page.get_by_role("radio", name="Iris").click()
    expect(play.field("Noise")).to_be_hidden()
    columns = page.locator("np-columns:visible")
    columns.get_by_role("combobox").first.select_option("Sepal width (cm)")
    assert play.on_server()["data"]["feature_names"] == ["Sepal width (cm)", "Petal width (cm)"]
    columns.get_by_role("checkbox").check()
    play.shows("shape", "[4,4,3]")


def test_hiding_one_control_hides_only_that_one(page):
    play = Playground(page)

    def shown():
        return set(
            page.locator("[data-control]:visible").evaluate_all(
                "(all) => all.map((one) => one.dataset.control)"
            )
        )

    expect(page.locator("np-progress")).to_be_visible()
    everything = shown()
    for name in ["data.noise", "training.learning_rate", "train", "timeline", "tab.scores", "network.hidden"]:
        play.read(f"session.configure({{'view.hidden': ['{name}']}})")
        assert everything - shown() == {name}
    play.read("session.configure({'view.hidden': ['step', 'tab.progress']})")
    expect(page.get_by_role("tabpanel", name="Scores")).to_be_visible()
    page.keyboard.press("s")
    assert play.on_server()["progress"]["epoch"] == 0


def test_the_scores_are_those_of_the_api(page, server):
    play = Playground(page, "/?preset=overlap")
    play.press("Step", "Step")
    play.read("session.configure({'scoring.refusal': true})")
    report = server.http.post("/api/train", json={"experiment": play.on_server(), "epochs": 0}).json()
    panel = play.open_tab("Scores")
    for name in ("learn", "test", "knear"):
        score = report[name]
        texts = [f"{score['error']:.3f}", f"{score['miss']:.1%}", f"{score['refused']:.1%}"]
        expect(panel.locator(f"[data-score={name}] td")).to_have_text(texts)
    cells = panel.get_by_role("table", name="Confusion matrix").locator("td")
    expect(cells).to_have_text([str(count) for row in report["confusion"]["test"] for count in row])
    panel.get_by_role("button", name="Seen points").click()
    expect(cells).to_have_text([str(count) for row in report["confusion"]["learn"] for count in row])


def test_shown_as_the_loss_both_losses_are_in_sight(page, server):
    play = Playground(page, "/?preset=overlap")
    play.field("Error as").select_option("loss")
    report = server.http.post("/api/train", json={"experiment": play.on_server(), "epochs": 0}).json()
    labels = ["Training points", "Training loss", "Test loss", "Test % wrong"]
    expect(page.locator("np-figures dt:visible")).to_have_text(labels)
    for rows in ("learn", "test"):
        play.shows(f"{rows}-error", f"{report[rows]['error']:.3f}")


def test_the_neuron_table_shows_the_figures_and_acts_on_a_neuron(page):
    play = Playground(page, "/?preset=xor_table&hidden=3")
    # On the four corners, S(3x + 4y - 3.5) is 0.029, 0.378, 0.622 and 0.971.
    play.read("session.setWeights(0, 0, [-3.5, 3, 4])")
    play.read("session.setWeights(0, 1, [30, 0, 0])")
    rows = play.open_tab("Neurons").locator("tbody tr")
    for column, text in {
        0: "[−3.5, 3.0, 4.0]",
        1: "5.0",
        2: "0.50",
        3: "0.34",
        5: "yes",
        6: "useful",
    }.items():
        expect(rows.first.locator("td").nth(column)).to_have_text(text)
    expect(rows.nth(1)).to_contain_text("0.000nouseless")

    rows.first.click()
    for action, state in [
        ("Mute", "muted"),
        ("Freeze", "muted, frozen"),
        ("Mute", "frozen"),
        ("Freeze", "useful"),
    ]:
        play.press(action)
        expect(rows.first.locator("td").last).to_have_text(state)
        play.read("session.current()")
    play.press("Shake")
    expect(rows.first).not_to_contain_text("[−3.5, 3.0, 4.0]")
    play.press("Prune all useless")
    play.shows("shape", "[2,2,1]")
    rows.first.click()
    play.press("Prune")
    play.shows("shape", "[2,1,1]")
    play.press("Undo", "Undo")
    play.shows("shape", "[2,3,1]")


def test_the_neuron_table_holds_only_the_rows_in_sight(page):
    play = Playground(page, "/?preset=xor_table&hidden=256,8,256,8,256,8,256,8,256")
    table = play.open_tab("Neurons").locator("np-neuron-table")
    expect(table.get_by_role("table")).to_have_attribute("aria-rowcount", "1314")
    assert table.locator("tr").count() < 25
    play.read("session.select({layer: 6, neuron: 99})")
    expect(table.get_by_role("button", name="Layer 7, neuron 100")).to_be_in_viewport()
    table.press("ArrowDown")
    expect(table.get_by_role("button", name="Layer 7, neuron 101", pressed=True)).to_be_in_viewport()
    table.evaluate("(table) => table.scrollTo(0, table.scrollHeight)")
    expect(table.get_by_role("button", name="Output")).to_be_in_viewport()
